// A table's WebSocket: reconnects, keeps the event log complete, and gets an answer to each command.

/** @import { GameEvent } from "../kit/types.js" */
/** @import { TableState as State } from "./page.js" */

/**
 * @typedef {object} Listener
 * @property {(state: State, log: GameEvent[], continues: boolean) => void} state `continues` is
 *   false when the log does not follow on from the one before.
 * @property {(message: any) => void} other Chat, presence, and every other message that is not a state.
 * @property {(failures: number) => void} offline The connection dropped. The next `state` call means it is back.
 */

import { isUndo } from "./log.js";

// The socket counts as dead after this long without a message: two missed heartbeats.
const SILENCE_MS = 7500;
const RETRY_MS = [100, 500, 1000, 1000, 2000, 2000, 3000];
const OFFLINE = "You are offline. Try again when the table is back.";

export class Connection {
  /** Whether the socket is connected, and the last state is up to date. */
  live = false;
  #path;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {State | null} */
  #state = null;
  /** @type {GameEvent[]} */
  #log = [];
  /** @type {Map<string, {command: {type: string}, answer: (refusal: string) => void}>} */
  #unanswered = new Map();
  #failures = 0;
  #heard = 0;
  #timer = 0;

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.#open();
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /**
   * Sends a command, and resolves to why it was refused, or "".
   * An unanswered command is sent again with the same key after a reconnect.
   * @param {{type: string, [field: string]: unknown}} fields
   * @returns {Promise<string>}
   */
  ask(fields) {
    if (!this.live) return Promise.resolve(OFFLINE);
    // crypto.randomUUID is missing on the plain HTTP of a LAN.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const command = { ...fields, key };
    this.#socket?.send(JSON.stringify(command));
    return new Promise((answer) => this.#unanswered.set(key, { command, answer }));
  }

  #open() {
    const address = new URL(`${this.#path}?since=${this.#state?.seq ?? 0}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    this.#socket.onclose = () => this.#drop();
    this.#expectMore();
  }

  #expectMore() {
    this.#heard = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), SILENCE_MS);
  }

  #drop() {
    if (this.#socket) {
      // A dead socket may take minutes to close, so nothing waits for it.
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.live = false;
    clearTimeout(this.#timer);
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Random jitter, so that clients do not all reconnect to a restarted server at once.
    this.#timer = setTimeout(() => this.#open(), delay * (0.75 + Math.random() / 2));
    this.#listener.offline(this.#failures);
  }

  /** Reconnects if the socket is gone or has been silent too long, since timers stop while a phone sleeps. */
  #wake() {
    if (this.#socket && Date.now() - this.#heard < SILENCE_MS) return;
    this.#failures = 0;
    this.#drop();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") {
      this.#expectMore();
      this.#follow(message);
    } else if (message.type === "heartbeat") {
      if (this.live && message.seq === this.#state?.seq) this.#expectMore();
      else this.#drop();
    } else if (message.code === "not_saved") {
      // Reconnecting sends the unanswered command again.
      this.#drop();
    } else if (["ack", "error", "probe"].includes(message.type)) {
      this.#unanswered.get(message.key)?.answer(message.message ?? "");
      this.#unanswered.delete(message.key);
    } else {
      this.#listener.other(message);
    }
  }

  /** @param {State & {since: number, events: GameEvent[]}} message */
  #follow({ since, events, ...state }) {
    const last = this.#state;
    if (since > 0 && `${last?.held}/${last?.sees_all}` !== `${state.held}/${state.sees_all}`) {
      // Another tab has taken a seat, and a seat's log differs from a spectator's.
      this.#state = null;
      return this.#drop();
    }
    if (since > (last?.seq ?? 0)) return this.#drop();
    this.#log = [...this.#log.filter((event) => event.seq <= since), ...events];
    this.#state = state;
    this.#failures = 0;
    if (!this.live) {
      this.live = true;
      for (const { command } of this.#unanswered.values()) this.#socket?.send(JSON.stringify(command));
    }
    this.#listener.state(state, this.#log, since === last?.seq && !events.some(isUndo));
  }
}
