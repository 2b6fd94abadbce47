import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";

const agent = new Agent({ keepAlive: true });

export function post(url, body, headers = {}) {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers: { "Content-Type": "application/json", ...headers } };
    const answered = (response) =>
      response.statusCode === 200 ? resolve(json(response)) : reject(new Error(`${url}: ${response.statusCode}`));
    request(url, options, answered).on("error", reject).end(JSON.stringify(body));
  });
}

export const SEATS = [0, 1, 2, 3];
export const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** Keeps each seat's newest state. `all(number)` resolves once every seat has reached that number. */
export class Seats {
  states = [];
  #numbers = SEATS.map(() => -1);
  #waiting = null;

  take(seat, number, state) {
    [this.#numbers[seat], this.states[seat]] = [number, state];
    if (this.#waiting && Math.min(...this.#numbers) >= this.#waiting.number) this.#waiting.resolve();
  }

  all(number) {
    return new Promise((resolve) => (this.#waiting = { number, resolve }));
  }
}
