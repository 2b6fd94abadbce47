// node drive.mjs OPTIONS_AS_JSON: plays four-seat tables at random, and prints what it measured.
// Each table has one move in flight. A finished game is replaced, lobby and sockets included.

import { setTimeout as sleep } from "node:timers/promises";

const options = JSON.parse(process.argv[2]);
const { openTable } = await import(`./${options.client}.mjs`);
const WARM_UP_MS = 3000;
const OPENING_AT_ONCE = 10;

let [measuring, stopped, games] = [false, false, 0];
const delays = [];

async function keepPlaying(table) {
  await sleep(options.think * Math.random());
  while (!stopped) {
    const sent = performance.now();
    const over = await table.move();
    if (measuring) delays.push(performance.now() - sent);
    if (over) {
      games += measuring;
      table.close();
      table = await openTable(options);
    }
    if (options.think) await sleep(options.think * (0.5 + Math.random()));
  }
}

const tables = [];
while (tables.length < options.tables) {
  const count = Math.min(OPENING_AT_ONCE, options.tables - tables.length);
  tables.push(...(await Promise.all(Array.from({ length: count }, () => openTable(options)))));
}
tables.forEach(keepPlaying);
await sleep(WARM_UP_MS + options.think);
for (let round = 0; round < options.rounds; round++) {
  console.log(JSON.stringify({ starts: round }));
  const started = performance.now();
  [measuring, games, delays.length] = [true, 0, 0];
  await sleep(options.seconds * 1000);
  measuring = false;
  const rate = (delays.length * 1000) / (performance.now() - started);
  delays.sort((a, b) => a - b);
  const [p50, p99] = [0.5, 0.99].map((share) => delays[Math.floor(delays.length * share)]);
  console.log(JSON.stringify({ rate, games, p50, p99 }));
}
stopped = true;
process.exit(0);
