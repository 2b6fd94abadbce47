import { io } from "socket.io-client";

import { playable } from "./eights.mjs";
import { anyOf, post, SEATS, Seats } from "./http.mjs";

// boardgame.io's sockets are not tied to a match, so the next game uses them again.
const spare = [];

export async function openTable({ url }) {
  const { matchID } = await post(`${url}/games/eights/create`, { numPlayers: SEATS.length });
  const [seats, secrets] = [new Seats(), []];
  for (const seat of SEATS) {
    const joined = await post(`${url}/games/eights/${matchID}/join`, { playerID: `${seat}`, playerName: `Script ${seat}` });
    secrets.push(joined.playerCredentials);
  }
  const sockets = spare.pop() ?? SEATS.map(() => io(`${url}/eights`, { transports: ["websocket"], forceNew: true }));
  for (const [seat, socket] of sockets.entries()) {
    const take = (match, state) => match === matchID && seats.take(seat, state._stateID, state);
    socket.off("sync").on("sync", (match, { state }) => take(match, state));
    socket.off("update").on("update", take);
    socket.emit("sync", matchID, `${seat}`, secrets[seat], SEATS.length);
  }
  await seats.all(0);
  return {
    async move() {
      const playerID = seats.states[0].ctx.currentPlayer;
      const { G, _stateID } = seats.states[playerID];
      const payload = { type: "act", args: [anyOf(playable(G.hand, G.top)) ?? null], playerID, credentials: secrets[playerID] };
      sockets[playerID].emit("update", { type: "MAKE_MOVE", payload }, _stateID, matchID, playerID);
      await seats.all(_stateID + 1);
      return seats.states[0].ctx.gameover !== undefined;
    },
    close: () => spare.push(sockets),
  };
}
