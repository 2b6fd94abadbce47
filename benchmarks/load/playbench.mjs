import WebSocket from "ws";

import { anyOf, post, SEATS, Seats } from "./http.mjs";

export async function openTable({ url, token, variant }) {
  const body = { variant, seats: SEATS.map(() => "human") };
  const { code } = await post(`${url}/api/v1/tables`, body, { Authorization: `Bearer ${token}` });
  const guests = [];
  for (const seat of SEATS) guests.push(await post(`${url}/api/v1/tables/${code}/join`, { name: `Script ${seat}` }));
  const seats = new Seats();
  const sockets = guests.map((guest) => {
    const headers = { Authorization: `Bearer ${guest.token}` };
    return new WebSocket(`${url.replace("http", "ws")}/ws/tables/${code}/`, { headers }).on("message", (text) => {
      const message = JSON.parse(text);
      if (message.type === "error") throw new Error(message.message);
      if (message.type === "state") seats.take(guest.seat, message.seq, message);
    });
  });
  await seats.all(1);
  return {
    async move() {
      const { seq, seat, moves } = seats.states[seats.states[0].to_move[0]];
      sockets[seat].send(JSON.stringify({ type: "move", seq, move: anyOf(moves).id, key: String(seq) }));
      await seats.all(seq + 1);
      return seats.states[0].result !== null;
    },
    close: () => sockets.forEach((socket) => socket.close()),
  };
}
