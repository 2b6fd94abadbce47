// node peer-server.mjs PORT [FOLDER]: boardgame.io on loopback, in memory or with its file store.

import { createRequire } from "node:module";

import { eights } from "./eights.mjs";

const require = createRequire(import.meta.url);
const { FlatFile, Server } = require("boardgame.io/server");
const [port, dir] = process.argv.slice(2);

// By default the file store delays each write by a second, which would be unfair to the peer.
const storage = require("node-persist");
const init = storage.init.bind(storage);
storage.init = (options) => init({ ...options, writeQueue: false });

const server = Server({ games: [eights], origins: [], db: dir && new FlatFile({ dir }) });
// boardgame.io has no option to listen on loopback only.
server.app.listen = (number, ready) => server.app.server.listen(number, "127.0.0.1", ready);
await server.run(Number(port));
