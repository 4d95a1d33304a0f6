// A connection to one table that comes back by itself, for as long as the table will have us.
import { type HubConnection, HubConnectionBuilder, LogLevel } from "@microsoft/signalr";
import { signal } from "@preact/signals";
import { noteBan, noteRefusal } from "./identity";
import { giveUpOn, moveToWorkingNode, urlOf } from "./nodes";
import { Refusal, toRefusal } from "./refusal";
import { discreetTransports } from "./transports";
import type { ChatMessage, DealStep, GameView, TableView } from "./types";

export interface HubEvents {
  Table(view: TableView): void;
  Game(view: GameView): void;
  Chat(message: ChatMessage): void;
  Deal(step: DealStep): void;
}

export type Key = { invite: string } | { password: string } | null;

const FINAL_REFUSALS = [
  "not_found",
  "wrong_password",
  "table_locked",
  "removed",
  "unauthorized",
  "banned",
];
const RETRY_DELAYS_MS = [100, 500, 1000, 2000, 3000];
const CONNECT_TIMEOUT_MS = 20_000;
const CALL_TIMEOUT_MS = 10_000;
const PROBE_TIMEOUT_MS = 3000;
const PAUSE_CHECK_MS = 4000;

function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Refusal("offline")), ms);
    work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}

// In headers, and not in the URL, which proxies log.
function headersFor(key: Key): Record<string, string> {
  if (!key) return {};
  const encoded = (text: string) => String(new URLSearchParams({ "": text })).slice(1);
  return "invite" in key
    ? { "Paizhuo-Invite": encoded(key.invite) }
    : { "Paizhuo-Password": encoded(key.password) };
}

export class Hub {
  readonly online = signal(false);
  /** The code with which the server turned us away for good, or `closed_by_operator`. */
  readonly refusal = signal<string | null>(null);

  private connection: HubConnection | null = null;
  private failures = 0;
  private retryTimer = 0;
  private pauseTimer = 0;

  constructor(
    private readonly code: string,
    private readonly key: () => Key,
    private readonly token: string,
    private readonly events: HubEvents,
  ) {}

  open() {
    document.addEventListener("visibilitychange", this.wake);
    window.addEventListener("online", this.wake);
    window.addEventListener("offline", this.wake);
    void this.connect();
  }

  close() {
    document.removeEventListener("visibilitychange", this.wake);
    window.removeEventListener("online", this.wake);
    window.removeEventListener("offline", this.wake);
    this.disconnect();
  }

  call<T>(method: string, ...args: unknown[]): Promise<T> {
    return this.callWithin(CALL_TIMEOUT_MS, method, args);
  }

  private async callWithin<T>(ms: number, method: string, args: unknown[]): Promise<T> {
    const connection = this.connection;
    if (!connection || !this.online.peek()) throw new Refusal("offline");
    try {
      return await within(ms, connection.invoke<T>(method, ...args));
    } catch (error) {
      const refusal = toRefusal(error);
      if (refusal.code === "offline") this.lose(connection, refusal);
      throw refusal;
    }
  }

  // After a sleep or a change of network a socket may look open and be dead, so ask it something.
  private readonly wake = () => {
    if (document.hidden || this.refusal.peek()) return;
    if (this.online.peek()) this.contribute(PROBE_TIMEOUT_MS);
    else void this.connect();
  };

  private contribute(timeoutMs: number) {
    // Silence is handled as a lost connection; a refusal only costs our part in a shuffle.
    this.callWithin(timeoutMs, "Contribute", [true]).catch(() => {});
  }

  // Each attempt negotiates afresh: in a cluster the table may have moved meanwhile.
  async connect() {
    this.disconnect();
    this.refusal.value = null;
    const url = urlOf(`hub?${new URLSearchParams({ table: this.code })}`);
    const connection = new HubConnectionBuilder()
      .withUrl(url, {
        accessTokenFactory: () => this.token,
        headers: headersFor(this.key()),
        withCredentials: false,
        ...discreetTransports(),
      })
      .configureLogging(LogLevel.None)
      .build();
    this.connection = connection;
    for (const [name, handle] of Object.entries(this.events)) {
      connection.on(name, (payload) => {
        if (this.connection !== connection) return;
        this.greet();
        handle(payload);
      });
    }
    connection.on("Table", (view: TableView) => this.watchPause(connection, view.paused));
    connection.onclose((error) => this.lose(connection, toRefusal(error)));
    try {
      await within(CONNECT_TIMEOUT_MS, connection.start());
    } catch (error) {
      const refusal = toRefusal(error);
      if (!FINAL_REFUSALS.includes(refusal.code) && this.connection === connection) giveUpOn(url);
      this.lose(connection, refusal);
    }
  }

  // A node that is cut off from the database cannot tell that its tables go on at another.
  private watchPause(connection: HubConnection, paused: boolean) {
    if (this.connection !== connection) return;
    clearTimeout(this.pauseTimer);
    this.pauseTimer = 0;
    if (!paused) return;
    const timer = window.setTimeout(async () => {
      const found = await moveToWorkingNode();
      if (this.pauseTimer !== timer) return;
      if (found) this.lose(connection, new Refusal("unavailable"));
      else this.watchPause(connection, true);
    }, PAUSE_CHECK_MS);
    this.pauseTimer = timer;
  }

  // The first view, not the handshake, shows that the table has taken us in.
  private greet() {
    if (this.online.peek()) return;
    this.failures = 0;
    this.online.value = true;
    this.contribute(CALL_TIMEOUT_MS);
  }

  private lose(connection: HubConnection, reason: Refusal) {
    if (this.connection !== connection) return;
    this.disconnect();
    if (FINAL_REFUSALS.includes(reason.code)) {
      const isOperators = reason.code === "not_found" && reason.message.includes("operator");
      this.refusal.value = isOperators ? "closed_by_operator" : reason.code;
      if (reason.code === "banned") noteBan(this.token);
      if (reason.code === "unauthorized") noteRefusal(this.token);
      return;
    }
    const delay = RETRY_DELAYS_MS[Math.min(this.failures++, RETRY_DELAYS_MS.length - 1)] ?? 0;
    // Spread out, so that a restarted server is not met by everyone at once.
    this.retryTimer = window.setTimeout(() => this.connect(), delay * (1 + Math.random() / 2));
  }

  private disconnect() {
    const connection = this.connection;
    clearTimeout(this.retryTimer);
    this.connection = null;
    this.online.value = false;
    connection?.stop().catch(() => {});
  }
}
