// The animations of one update of a board, which can be hurried or skipped together.

export const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  /** @type {Set<Animation>} */
  #running = new Set();
  #speed;

  /** @param {number} speed 1 for normal speed; Infinity for no animation. */
  constructor(speed) {
    this.#speed = speed;
  }

  /** Whether the update is animated, rather than drawn at once. */
  get on() {
    return this.#speed !== Infinity;
  }

  /**
   * Animates an element, and leaves it as its styles have it. Takes no time if the user prefers reduced motion.
   * @param {Element} element
   * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
   * @param {number} duration In milliseconds.
   * @param {KeyframeEffectOptions} [options]
   */
  async play(element, keyframes, duration, options = {}) {
    if (!this.on || REDUCED.matches) return;
    const timing = { duration, easing: "ease-out", fill: /** @type {const} */ ("backwards") };
    await this.#run(new KeyframeEffect(element, keyframes, { ...timing, ...options }));
  }

  /** Pauses so that the player can read, even if they prefer reduced motion. @param {number} duration */
  async wait(duration) {
    if (this.on) await this.#run(new KeyframeEffect(null, null, duration));
  }

  /**
   * Animates an element from the position of `origin` to its own.
   * @param {Element} element @param {Element} origin @param {number} [duration]
   */
  flyFrom(element, origin, duration = 350) {
    return this.play(element, { transform: [onto(element, origin), "none"] }, duration);
  }

  /**
   * Animates an element to the position of `target`, and removes it.
   * @param {Element} element @param {Element} target @param {number} [duration]
   */
  async flyAway(element, target, duration = 400) {
    const transform = ["none", onto(element, target)];
    await this.play(element, { transform }, duration, { easing: "ease-in-out" });
    element.remove();
  }

  /** @param {number} speed */
  hurry(speed) {
    if (speed <= this.#speed) return;
    this.#speed = speed;
    for (const animation of this.#running) {
      if (this.on) animation.updatePlaybackRate(speed);
      else animation.finish();
    }
  }

  skip() {
    this.hurry(Infinity);
  }

  /** @param {KeyframeEffect} effect */
  async #run(effect) {
    const animation = new Animation(effect);
    animation.playbackRate = this.#speed;
    animation.play();
    this.#running.add(animation);
    // A covered window may get no frames, and the game must not wait for one.
    const late = Number(effect.getComputedTiming().endTime) / this.#speed + 250;
    const timer = setTimeout(() => animation.finish(), late);
    // A cancelled animation rejects its promise, which is no error here.
    await animation.finished.catch(() => {});
    clearTimeout(timer);
    this.#running.delete(animation);
  }
}

/** The transform that lays one element over another. @param {Element} element @param {Element} other */
function onto(element, other) {
  const [from, to] = [element.getBoundingClientRect(), other.getBoundingClientRect()];
  const x = to.left + to.width / 2 - from.left - from.width / 2;
  const y = to.top + to.height / 2 - from.top - from.height / 2;
  return `translate(${x}px, ${y}px) scale(${from.width ? to.width / from.width : 1})`;
}
