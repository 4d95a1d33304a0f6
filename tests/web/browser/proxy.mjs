// A reverse proxy on loopback that serves the server under a path prefix, and can go silent.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

/** One that `stalls` answers no upgrade, and holds back all of an event stream but its head. */
export async function startProxy(port, prefix, { stalls = false } = {}) {
  const tunnels = [];
  const target = { host: "127.0.0.1", port };
  const pathOf = ({ url }) =>
    url.startsWith(`${prefix}/`) ? url.slice(prefix.length) : "/outside";

  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    const onward = request({ ...target, method, headers, path: pathOf(incoming) }, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers);
      if (!stalls || headers.accept !== "text/event-stream") return answer.pipe(outgoing);
      outgoing.on("close", () => onward.destroy()).flushHeaders();
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  proxy.on("upgrade", (incoming, near) => {
    if (stalls) return tunnels.push(near.on("error", () => near.destroy()));
    const far = connect(target);
    const headers = Object.entries(incoming.headers).map((header) => `${header.join(": ")}\r\n`);
    far.write(`GET ${pathOf(incoming)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) tunnels.push(socket.on("error", () => socket.destroy()));
  });
  await once(proxy.listen(0, target.host), "listening");

  return {
    url: `http://${target.host}:${proxy.address().port}${prefix}`,
    /** The open WebSockets stay open and carry nothing more, as after a change of network. */
    silence() {
      for (const socket of tunnels) socket.unpipe();
    },
    close() {
      for (const socket of tunnels) socket.destroy();
      proxy.close();
      proxy.closeAllConnections();
    },
  };
}
