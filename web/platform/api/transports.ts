// The stock client puts the token in the URL of a WebSocket or an event stream, where proxies log
// it. These take it out again.

function takeToken(address: string): [string, string | null] {
  const url = new URL(address);
  const token = url.searchParams.get("access_token");
  url.searchParams.delete("access_token");
  return [url.href, token];
}

/**
 * For the client's options. Without the cookie a stream is refused, and long polling is next.
 * `onTry` hears of each transport that the client begins to open.
 */
export function discreetTransports(onTry: (transport: WebSocket | EventSource) => void): object {
  return {
    WebSocket:
      window.WebSocket &&
      class extends WebSocket {
        constructor(address: string) {
          const [url, token] = takeToken(address);
          super(url, ["paizhuo", `paizhuo.token.${token}`]);
          onTry(this);
        }
      },
    EventSource:
      window.EventSource &&
      class extends EventSource {
        constructor(address: string) {
          super(takeToken(address)[0]);
          onTry(this);
        }
      },
  };
}
