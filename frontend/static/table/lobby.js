// The waiting room.

import { fill, html } from "../kit/dom.js";
import { seatMark } from "../kit/seats.js";
import { part } from "./page.js";

/** @param {import("../kit/types.js").State} state */
export function showLobby(state) {
  part("lobby").hidden = state.status !== "waiting";
  const free = state.seats.some((seat) => !seat.name);
  part("join").hidden = state.seat !== null || !free;
  const rows = state.seats.map(({ name, bot }, seat) =>
    html(
      "li",
      { class: !name && "free" },
      seatMark(seat),
      html("bdi", {}, name ?? "Free seat"),
      seat === state.seat && html("span", { class: "badge" }, "you"),
      bot && html("span", { class: "badge" }, "bot"),
    ),
  );
  fill(part("seats"), ...rows);
  const start = document.getElementById("start");
  if (start) start.textContent = free ? "Start now, with bots in the free seats" : "Start the game";
}

export function offerLink() {
  const [link, button] = [/** @type {HTMLInputElement} */ (part("link")), part("copy")];
  link.onfocus = () => link.select();
  button.onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      button.textContent = "Copied";
    } catch {
      // The plain HTTP of a LAN has only the old way.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
}
