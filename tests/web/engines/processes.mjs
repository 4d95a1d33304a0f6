// The programs behind a browser, kept to this machine and ended with the test file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { scratchFolder } from "../../support/server.mjs";

const running = new Set();
process.prependListener("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** Starts a program in an empty home folder. `says(pattern)` waits for its output to match. */
export function start(program, args, env) {
  const home = scratchFolder();
  const child = spawn(program, args, { env: { PATH: process.env.PATH, HOME: home, ...env } });
  running.add(child);
  let output = "";
  const streams = [child.stdout, child.stderr];
  for (const stream of streams) stream.on("data", (text) => (output += text));
  const ended = once(child, "exit").finally(() => running.delete(child));
  return {
    says: (pattern) =>
      new Promise((resolve, reject) => {
        for (const stream of streams)
          stream.on("data", () => pattern.test(output) && resolve(pattern.exec(output)));
        ended.then(() => reject(new Error(`${program} ended:\n${output}`)), reject);
      }),
    async stop() {
      child.kill();
      await ended;
      for (const stream of streams) stream.destroy();
    },
  };
}

/** The port of a proxy that hangs up, for all that a browser would send to another machine. */
export async function deadEnd() {
  const proxy = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(proxy.unref(), "listening");
  return proxy.address().port;
}
