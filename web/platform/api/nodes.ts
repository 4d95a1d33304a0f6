// Which server to talk to: the page's own, or in a cluster another node while that one is down.

const REFRESH_MS = 60_000;
const HEALTH_TIMEOUT_MS = 3000;

const home = new URL(".", location.href).href;
let nodes = [home];
let current = home;

/** `path` on the node in use. Being relative to the page, it keeps any prefix that a proxy adds. */
export const urlOf = (path: string) => current + path;

/** Moves on from the node of a `url` that gave no answer. */
export function giveUpOn(url: string) {
  if (url.startsWith(current)) current = nodes[nodes.indexOf(current) + 1] ?? home;
}

async function isWorking(node: string) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), HEALTH_TIMEOUT_MS);
  const health = await fetch(`${node}healthz`, { signal: abort.signal }).catch(() => null);
  return Boolean(health?.ok);
}

/** In a cluster, moves to a node that can reach the database, and says whether there is one. */
export async function moveToWorkingNode(): Promise<boolean> {
  if (nodes.length === 1) return false;
  const asked = nodes;
  const node = asked[(await Promise.all(asked.map(isWorking))).indexOf(true)];
  current = node ?? current;
  return node !== undefined;
}

async function refresh() {
  try {
    const answer: { nodes: string[] } = await (await fetch(urlOf("api/nodes"))).json();
    nodes = [...new Set([home, ...answer.nodes.map((url) => url.replace(/\/?$/, "/"))])];
    // A server on its own stays on its own.
    if (answer.nodes.length === 0) return;
  } catch {
    // The list that we have serves until the next try.
  }
  setTimeout(refresh, REFRESH_MS);
}

/** A node that joined after the page came is missing from its policy, and a fresh page has it. */
async function reloadForNewNode({ violatedDirective }: SecurityPolicyViolationEvent) {
  const key = "reloadedForNode";
  const isRecent = Date.now() - (history.state?.[key] ?? 0) < REFRESH_MS;
  if (!violatedDirective.startsWith("connect-src") || isRecent) return;
  if (!(await isWorking(home))) return;
  history.replaceState({ ...history.state, [key]: Date.now() }, "");
  location.reload();
}

export function followCluster() {
  document.addEventListener("securitypolicyviolation", reloadForNewNode);
  void refresh();
}
