// WebKitGTK, which has Safari's engine, over W3C WebDriver and on a screen of its own.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { steadyPort } from "../../support/ports.mjs";
import { scratchFolder } from "../../support/server.mjs";
import { eventually } from "../../support/wire.mjs";
import { deadEnd, start } from "./processes.mjs";

/** The window is at least as wide as its toolbar, which is otherwise wider than a phone. */
function narrowToolbar() {
  const folder = scratchFolder();
  mkdirSync(join(folder, "gtk-3.0"));
  writeFileSync(join(folder, "gtk-3.0/gtk.css"), "* { min-width: 0; margin: 0; padding: 0 }");
  return folder;
}

/** Runs in the page, and changes nothing that can be seen. */
function repaint() {
  const outlines = ["1px solid #00000001", "2px solid #00000001"];
  document.body.animate({ outline: outlines, outlineOffset: ["-9px", "-2px"] }, 5000);
}

export async function launchWebKit() {
  const screen = start("Xvfb", "-displayfd 1 -nolisten tcp -screen 0 1280x1024x24".split(" "));
  const [, display] = await screen.says(/^(\d+)\n/m);
  const port = await steadyPort();
  const driver = start("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], {
    DISPLAY: `:${display}`,
    XDG_CONFIG_HOME: narrowToolbar(),
    LANG: "C.UTF-8",
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1", // there is no GPU, and imitating one is slow
  });

  async function send(method, path, body) {
    const url = `http://127.0.0.1:${port}${path}`;
    const request = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) };
    const response = await fetch(url, request).catch((error) => assert.fail(`${path}: ${error}`));
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await eventually(() => send("GET", "/status").catch(() => false));
  const nowhere = `127.0.0.1:${await deadEnd()}`;
  const proxy = {
    proxyType: "manual",
    httpProxy: nowhere,
    sslProxy: nowhere,
    noProxy: ["127.0.0.1"],
  };
  const session = await send("POST", "/session", { capabilities: { alwaysMatch: { proxy } } });
  const root = `/session/${session.sessionId}`;
  const post = (path, body = {}) => send("POST", `${root}/${path}`, body);
  const evaluate = (script) => post("execute/sync", { script: `return ${script}`, args: [] });
  return {
    version: session.capabilities.browserVersion,
    visit: (url) => post("url", { url }),
    reload: () => post("refresh"),
    async resize({ width, height }) {
      const toolbar = await evaluate("outerHeight - innerHeight");
      await post("window/rect", { width, height: height + toolbar });
    },
    act: (actions) => post("actions", { actions }),
    async screenshot() {
      // The driver waits for the next paint, which never comes on a page at rest.
      await evaluate(`(${repaint})()`);
      return send("GET", `${root}/screenshot`);
    },
    evaluate,
    async close() {
      await send("DELETE", root);
      await driver.stop();
      await screen.stop();
    },
  };
}
