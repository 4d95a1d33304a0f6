// Firefox over W3C WebDriver BiDi, which it speaks by itself: Debian 12 has no geckodriver.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { scratchFolder } from "../../support/server.mjs";
import { deadEnd, start } from "./processes.mjs";

// Remote control itself turns off updates, telemetry and the like. What is left can look up no
// name, and finds only the dead end.
const preferences = (proxyPort) => ({
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": proxyPort,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": proxyPort,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.newtabpage.enabled": false,
  "intl.accept_languages": "zh-CN",
});

async function connect(url) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  const waiting = new Map();
  socket.on("message", (text) => {
    const answer = JSON.parse(text);
    waiting.get(answer.id)?.(answer);
  });
  socket.on("close", () => {
    for (const settle of waiting.values()) settle({ error: "Firefox has gone", message: "" });
  });
  return async (method, params) => {
    const id = waiting.size + 1;
    socket.send(JSON.stringify({ id, method, params }));
    const { result, error, message } = await new Promise((settle) => waiting.set(id, settle));
    if (error) throw new Error(`${method}: ${error} ${message}`);
    return result;
  };
}

export async function launchFirefox() {
  const profile = scratchFolder();
  const lines = Object.entries(preferences(await deadEnd())).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const firefox = start(
    "firefox-esr",
    ["--headless", "--profile", profile, "--remote-debugging-port=0", "about:blank"],
    { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1" },
  );
  const [, url] = await firefox.says(/BiDi listening on (\S+)\n/);
  const send = await connect(`${url}/session`);
  const { capabilities } = await send("session.new", { capabilities: {} });
  const [{ context }] = (await send("browsingContext.getTree", {})).contexts;
  const tab = (method, params) => send(`browsingContext.${method}`, { context, ...params });
  return {
    version: capabilities.browserVersion,
    visit: (url) => tab("navigate", { url, wait: "complete" }),
    reload: () => tab("reload", { wait: "complete" }),
    resize: (viewport) => tab("setViewport", { viewport }),
    act: (actions) => send("input.performActions", { context, actions }),
    screenshot: async () => (await tab("captureScreenshot")).data,
    async evaluate(expression) {
      const call = { expression, target: { context }, awaitPromise: false };
      const { result, exceptionDetails } = await send("script.evaluate", call);
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
    close: () => firefox.stop(),
  };
}
