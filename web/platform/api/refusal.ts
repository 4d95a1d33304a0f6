/** A call that failed: with a code of docs/api.md, or `offline` if no answer came. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message = "",
  ) {
    super(message);
  }
}

/** Whether the same request may well succeed in a moment. */
export const isPassing = (error: unknown) =>
  error instanceof Refusal && ["offline", "unavailable", "rate_limited"].includes(error.code);

/** Reads the hub's `code: message`, and the stock client's ways of reporting a close or a status. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const text = error instanceof Error ? error.message : "";
  const [, code, message] =
    /^(?:Server returned an error on close: )?([a-z_]+): (.*)/.exec(text) ?? [];
  if (code) return new Refusal(code, message);
  if (text.includes('"code":"banned"')) return new Refusal("banned");
  return new Refusal(text.includes("Status code '401'") ? "unauthorized" : "offline", text);
}
