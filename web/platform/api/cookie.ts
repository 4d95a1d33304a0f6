// The server keeps our tokens in a cookie too, since Safari clears storage after a week away.
import { pagePath } from "../storage";

const TIMEOUT_MS = 5000;
const TOKEN = /^[0-9a-f]{64}$/;

export interface Kept {
  /** Whether the browser sent the cookie. */
  found: boolean;
  /** The present player's first. */
  tokens: string[];
}

/** Puts `keep` before the cookie's other tokens, which stay but for `drop`. Null with no answer. */
export async function exchangeCookie(keep?: string[], drop?: string): Promise<Kept | null> {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  const body = JSON.stringify({ path: pagePath, keep: keep?.filter((t) => TOKEN.test(t)), drop });
  try {
    // Always at the page's own address, to which the cookie belongs.
    const response = await fetch("api/cookie", { method: "POST", body, signal: abort.signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
