// A club's standings on SQLite.
import { after } from "node:test";
import { startServer } from "../support/server.mjs";
import { testStandings } from "../support/standings.mjs";

const server = await startServer();
after(() => server.stop());

testStandings(server);
