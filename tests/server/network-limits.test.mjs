// The limits of the network layers on the real server, with its memory capped. The optimised
// binary, because sanitizers reserve terabytes. http.test.mjs and signalr-wire.test.mjs test the
// time limits, on a program that can shorten them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serverWithLongMatch } from "../support/data.mjs";
import { closeAll, seatTable } from "../support/players.mjs";
import { startServer } from "../support/server.mjs";
import { playWholeHand } from "../support/whole-hand.mjs";
import { ask, call, eventually, frame, OPCODE, RS, record, Wire } from "../support/wire.mjs";

const MIB = 1 << 20;
const DATA_CAP = 64 * MIB;

function capped({ settings, limits = [] } = {}) {
  return {
    binary: process.env.PAIZHUO_RELEASE_BIN,
    wrapper: ["prlimit", `--data=${DATA_CAP}`, `--stack=${2 * MIB}`, ...limits],
    settings: { "server.threads": 2, "bots.threads": 1, ...settings },
  };
}

async function cappedServer(t, options) {
  const server = await startServer(capped(options));
  t.after(() => server.stop());
  return server;
}

function processFile(server, name) {
  return readFileSync(`/proc/${server.process.pid}/${name}`, "utf8");
}

/** It never came near the cap, and still does its job. */
async function assertUnharmed(server) {
  const peak = 1024 * Number(/VmHWM:\s*(\d+)/.exec(processFile(server, "status"))[1]);
  assert(peak < 0.75 * DATA_CAP, `it took ${peak / MIB} MiB`);
  await playWholeHand(server, "niuniu");
}

/** Returns a function that opens raw connections to one table, each as a new player. */
async function doorTo(server) {
  const code = await server.addTable(await server.addPlayer());
  return async (open = Wire.hub) => {
    const { token } = await server.addPlayer();
    return open(server.port, `/hub?table=${code}&access_token=${token}`);
  };
}

test("long URLs, headers and bodies are refused, many at a time", async (t) => {
  const server = await cappedServer(t);
  const huge = "x".repeat(MIB);
  const cases = [
    [414, `GET /?${huge}`],
    [431, "GET /", { Cookie: huge }],
    [413, "POST /api/players", {}, huge],
    [413, "POST /api/players", { "Content-Length": 2 ** 40 }],
  ];
  for (const [status, ...request] of cases) {
    const answers = await Promise.all([...Array(25)].map(() => ask(server.port, ...request)));
    for (const answer of answers)
      assert.deepEqual([answer.status, answer.json().error.code], [status, "too_large"]);
  }
  await assertUnharmed(server);
});

test("a hub message may have 32,768 bytes, and declared sizes reserve nothing", async (t) => {
  const server = await cappedServer(t);
  const enter = await doorTo(server);
  const padded = (size) =>
    `${call("1", "Sit")
      .slice(0, -1)
      .padEnd(size - 1)}${RS}`;
  const wire = await enter();
  wire.sendText(padded(32_768));
  assert.equal((await wire.messageOfType(3)).result, 0);
  wire.sendText(padded(32_769));
  assert.match((await wire.messageOfType(7)).error, /^too_large: /);

  const endless = await enter();
  endless.send(Buffer.from(`81ff${"00000000ffffffff"}00000000`, "hex"));
  endless.send(" ".repeat(MIB));
  assert.match((await endless.messageOfType(7)).error, /^too_large: /);

  const deep = await enter();
  deep.sendText("[".repeat(30_000) + RS);
  assert.match((await deep.messageOfType(7)).error, /^bad_argument: /);

  const packed = await enter(Wire.websocket);
  packed.sendText(record({ protocol: "messagepack", version: 1 }));
  packed.send(frame(OPCODE.binary, Buffer.from("05ddffffffff", "hex")));
  assert.match((await packed.closed()).toString("latin1"), /bad_argument: /);
  await assertUnharmed(server);
});

test("watchers that stop reading are dropped, and the table goes on", async (t) => {
  const server = await cappedServer(t);
  const { code, clients } = await seatTable(server, { game: "niuniu" }, { people: 1 });
  t.after(() => closeAll(clients));
  const [host] = clients;
  for (let i = 0; i < 20; i++) {
    const { token } = await server.addPlayer();
    (await Wire.hub(server.port, `/hub?table=${code}&access_token=${token}`)).socket.pause();
  }
  await host.until(({ table }) => table.watchers === 20);
  for (let sent = 0; host.table.watchers > 0; sent += 100) {
    assert(sent < 50_000, "40 MB are queued for each watcher");
    await Promise.all([...Array(100)].map(() => host.call("Say", "🃏".repeat(200))));
  }
  await assertUnharmed(server);
});

test("half-sent requests hold no more than their limits", async (t) => {
  const server = await cappedServer(t);
  for (let i = 0; i < 200; i++) {
    const wire = await Wire.open(server.port);
    t.after(() => wire.close());
    wire.sendRequest("POST /api/players", { Cookie: "x".repeat(16_000), "Content-Length": 65_536 });
    wire.send("x".repeat(60_000));
  }
  await assertUnharmed(server);
});

async function holdUntilRefused(port, options) {
  const held = [];
  for (;;) {
    const wire = await Wire.open(port, options);
    const { status } = await wire.request("GET /healthz");
    if (status !== 200) return { held, status };
    held.push(wire);
    assert(held.length < 500, "nothing is refused");
  }
}

test("connections are limited for each address", async (t) => {
  const settings = { "limits.rate": "on", "limits.connections_per_address": 30 };
  const server = await cappedServer(t, { settings });
  const { held, status } = await holdUntilRefused(server.port, { localAddress: "127.0.0.2" });
  assert.deepEqual([held.length, status], [30, 429]);
  await assertUnharmed(server);
});

test("it takes as many connections as it says that its file limit allows", async (t) => {
  const server = await cappedServer(t, { limits: ["--nofile=64:128"] });
  const allowed = Number(/128 files may be open, which allows (\d+)/.exec(server.output)[1]);
  const { held, status } = await holdUntilRefused(server.port);
  assert.deepEqual([held.length, status], [allowed, 503]);
  for (const wire of held) wire.close();
  await eventually(() => server.api("GET", "/healthz").catch(() => false));
  await assertUnharmed(server);
});

test("out of descriptors, it neither spins nor crashes, and newcomers wait", async (t) => {
  const server = await cappedServer(t);
  const { pid } = server.process;
  const open = readdirSync(`/proc/${pid}/fd`).length;
  execFileSync("prlimit", [`--pid=${pid}`, `--nofile=${open + 20}:`]);
  const wires = [];
  while (wires.length < 40) wires.push(await Wire.open(server.port));
  await eventually(() => server.output.includes("too many open files"));

  const ticks = () => {
    const [user, system] = processFile(server, "stat").split(" ").slice(13, 15);
    return Number(user) + Number(system);
  };
  const before = ticks();
  await sleep(1000);
  assert(ticks() - before < 10, "it took over a tenth of a core");

  const last = wires.pop();
  for (const wire of wires) wire.close();
  assert.equal((await last.request("GET /healthz")).status, 200);
  await assertUnharmed(server);
});

test("400 sockets that ask for long answers, over and over, and never read", async (t) => {
  const match = { seats: 6, lines: 6, name: "Player 1", score: -12 };
  const { server, player, matchId } = await serverWithLongMatch(match, capped());
  t.after(() => server.stop());
  const sheet = `/api/matches/${matchId}`;
  const script = `/${/src="(?:\.\/)?([^"]+\.js)"/.exec(await server.api("GET", "/"))[1]}`;
  for (const path of [sheet, script]) {
    const wires = [];
    for (let i = 0; i < 400; i++) {
      const wire = await Wire.open(server.port);
      wire.socket.pause();
      for (let n = 0; n < 20; n++)
        wire.sendRequest(`GET ${path}`, { Authorization: `Bearer ${player.token}` });
      wires.push(wire);
    }
    // Each of these waits for one more answer to every socket, until the kernel takes no more.
    for (let n = 0; n < 20; n++) await server.api("GET", sheet, player);
    const whole = (
      await ask(server.port, `GET ${path}`, { Authorization: `Bearer ${player.token}` })
    ).body;
    wires[0].socket.resume();
    for (let n = 0; n < 20; n++) assert.equal((await wires[0].response()).body, whole);
    for (const wire of wires) wire.close();
  }
  await assertUnharmed(server);
});
