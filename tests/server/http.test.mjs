// The HTTP layer alone, byte by byte, with its times shortened.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { echoHubFor, startEchoHub } from "../support/echo-hub.mjs";
import { ask, eventually, frame, OPCODE, Wire } from "../support/wire.mjs";

const server = await startEchoHub();
after(() => server.stop());

describe("requests", () => {
  test("pipelined requests are answered in order, whichever loop serves each", async () => {
    const wire = await Wire.open(server.port);
    const numbers = [...Array(1000).keys()];
    wire.send(numbers.map((n) => `GET /${n}?loop=${n % 2} HTTP/1.1\r\nHost: x\r\n\r\n`).join(""));
    for (const n of numbers) {
      const { path, loop } = (await wire.response()).json();
      assert.deepEqual({ path, loop }, { path: `/${n}`, loop: n % 2 });
    }
  });

  test("HEAD has the length and no body", async () => {
    const wire = await Wire.open(server.port);
    wire.sendRequest("HEAD /bytes?n=5", { Connection: "close" });
    assert.equal((await wire.response({ hasBody: false })).headers["content-length"], "5");
    assert.equal(String(await wire.closed()), "");
  });

  test("a client that waits for 100 Continue gets it", async () => {
    const wire = await Wire.open(server.port);
    const headers = { Expect: "100-continue", "Content-Length": 2 };
    assert.equal((await wire.request("POST /", headers)).status, 100);
    wire.send("hi");
    assert.equal((await wire.response()).json().body, "hi");
  });

  test("an offer to upgrade to HTTP/2 is passed over", async () => {
    const wire = await Wire.open(server.port);
    const offer = { Connection: "Upgrade, HTTP2-Settings", Upgrade: "h2c" };
    assert.equal((await wire.request("POST /", offer, "hi")).json().body, "hi");
    assert.equal((await wire.request("GET /", offer)).status, 200);
  });

  test("a client's text cannot add a header", async () => {
    assert.equal((await ask(server.port, "GET /?header=ok")).headers["x-echo"], "ok");
    const { headers } = await ask(server.port, "GET /?header=a%0D%0AEvil:%201");
    assert.deepEqual([headers["x-echo"], headers.evil], [undefined, undefined]);
  });

  test("a refusal reaches a client that is still sending", async () => {
    const wire = await Wire.open(server.port);
    const answer = await wire.request("POST /", {}, "x".repeat(2_000_000));
    assert.deepEqual([answer.status, answer.json().error.code], [413, "too_large"]);
    await wire.closed();
  });

  test("clients that leave while their requests change loops leave nothing", async (t) => {
    const own = await echoHubFor(t);
    for (let i = 0; i < 100; i++) {
      const wire = await Wire.open(own.port);
      wire.sendRequest(`GET /?loop=${(i >> 1) % 2}`);
      wire.socket.resetAndDestroy();
    }
    await eventually(async () => (await ask(own.port, "GET /")).json().connections === 1);
  });
});

describe("the upgrade to WebSocket", () => {
  test("takes Connection: keep-alive, Upgrade, and answers the key of RFC 6455", async () => {
    const wire = await Wire.open(server.port);
    const answer = await wire.upgrade("/echo", { Connection: "keep-alive, Upgrade" });
    assert.equal(answer.status, 101);
    assert.equal(answer.headers["sec-websocket-accept"], "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    wire.send(frame(OPCODE.ping, "hi"));
    assert.deepEqual(await wire.frame(), { opcode: OPCODE.pong, payload: Buffer.from("hi") });
    wire.send(frame(OPCODE.close));
    assert.equal(await wire.closeCode(), 1000);
    await wire.closed();
  });

  test("refuses a bad key or version", async () => {
    const wire = await Wire.open(server.port);
    assert.equal((await wire.upgrade("/hub", { "Sec-WebSocket-Key": "short" })).status, 400);
    const { status, headers } = await wire.upgrade("/hub", { "Sec-WebSocket-Version": 8 });
    assert.deepEqual([status, headers["sec-websocket-version"]], [426, "13"]);
  });
});

describe("limits", { concurrency: true }, () => {
  test("a connection that says nothing is closed", async (t) => {
    const { port } = await echoHubFor(t, { request_ms: 100 });
    assert.equal(String(await (await Wire.open(port)).closed()), "");
  });

  test("a request that trickles in runs out of time", async (t) => {
    const { port } = await echoHubFor(t, { request_ms: 2000 });
    const wire = await Wire.open(port);
    wire.send("GET / HTTP/1.1\r\nA: ");
    const trickle = setInterval(() => wire.send("a"), 50);
    t.after(() => clearInterval(trickle));
    assert.equal((await wire.response()).status, 408);
    await wire.closed();
  });

  test("an idle connection is closed", async (t) => {
    const { port } = await echoHubFor(t, { idle_ms: 100 });
    const wire = await Wire.open(port);
    await wire.request("GET /");
    await wire.closed();
  });

  test("a client that asks for much and reads nothing is dropped, not buffered for", async (t) => {
    const { port } = await echoHubFor(t, { idle_ms: 100 });
    const wire = await Wire.open(port);
    await wire.request("GET /");
    wire.socket.pause();
    wire.send("GET /bytes?n=1000000 HTTP/1.1\r\n\r\n".repeat(200));
    await eventually(async () => (await ask(port, "GET /")).json().connections === 1);
    wire.socket.resume();
    assert((await wire.closed()).length < 20_000_000);
  });

  test("a copied answer may fill the slow-client limit, and no more", async (t) => {
    const { port } = await echoHubFor(t, {});
    const wire = await Wire.open(port);
    assert.equal((await wire.request("GET /copied?n=262144")).body.length, 262_144);
    const refusal = await wire.request("GET /copied?n=262145");
    assert.deepEqual([refusal.status, refusal.json().error.code], [500, "unavailable"]);
    const last = await wire.request("GET /bytes?n=1000000", { Connection: "close" });
    assert.equal(last.body.length, 1_000_000);
    assert.equal(String(await wire.closed()), "");
  });

  async function served(port, options) {
    const wire = await Wire.open(port, options);
    return { wire, status: (await wire.request("GET /")).status };
  }

  test("a full server says so, and serves again when one leaves", async (t) => {
    const own = await echoHubFor(t, { connections: 2 });
    const [first, second] = [await served(own.port), await served(own.port)];
    assert.deepEqual([first.status, second.status], [200, 200]);
    const refusal = await ask(own.port, "GET /");
    assert.deepEqual([refusal.status, refusal.json().error.code], [503, "unavailable"]);
    await eventually(() => own.log().includes("limit of connections"));
    first.wire.close();
    await eventually(async () => (await ask(own.port, "GET /")).status === 200);
  });

  test("an address has a share of the connections, unless it is a proxy", async (t) => {
    const { port } = await echoHubFor(t, { per_address: 2, proxies: "127.0.0.3" });
    const statuses = async (localAddress) => {
      const seen = [];
      for (let i = 0; i < 3; i++) seen.push((await served(port, { localAddress })).status);
      return seen;
    };
    assert.deepEqual(await statuses("127.0.0.1"), [200, 200, 429]);
    assert.deepEqual(await statuses("127.0.0.2"), [200, 200, 429]);
    assert.deepEqual(await statuses("127.0.0.3"), [200, 200, 200]);
  });

  test("X-Forwarded-For is believed only from a trusted proxy", async (t) => {
    const { port } = await echoHubFor(t, { proxies: "127.0.0.3" });
    const addressFrom = async (localAddress) => {
      const wire = await Wire.open(port, { localAddress });
      const headers = { "X-Forwarded-For": "203.0.113.9", "x-forwarded-for": "192.0.2.7" };
      return (await wire.request("GET /", headers)).json().address;
    };
    assert.equal(await addressFrom("127.0.0.2"), "::ffff:127.0.0.2");
    assert.equal(await addressFrom("127.0.0.3"), "::ffff:192.0.2.7");
  });
});
