// The optional sound that tells a player that it is their turn.

import { field } from "./page.js";

const KEY = "playbench-sound";
/** @type {AudioContext | undefined} */
let audio;

export function offerChime() {
  const box = field("sound");
  try {
    box.checked = localStorage.getItem(KEY) === "on";
    box.addEventListener("change", () => localStorage.setItem(KEY, box.checked ? "on" : "off"));
  } catch {
    // Storage is switched off, so the choice lasts as long as the page.
  }
  box.addEventListener("change", chime);
  // Browsers let a page make sound only once it has been touched.
  addEventListener("click", () => box.checked && (audio ??= new AudioContext()).resume());
}

export function chime() {
  // eslint-disable-next-line tscompat/tscompat -- A browser that lacks it just tries to play.
  if (!field("sound").checked || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.12;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}
