// A connection to one table that comes back by itself, for as long as the table will have us.
import {
  HttpTransportType,
  type HubConnection,
  HubConnectionBuilder,
  LogLevel,
} from "@microsoft/signalr";
import { computed, signal } from "@preact/signals";
import { noteBan, noteRefusal } from "./identity";
import { giveUpOn, moveToWorkingNode, urlOf } from "./nodes";
import { Pulse } from "./pulse";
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
const CONNECT_TIMEOUT_MS = 8000;
/** For a transport to show that it gets through, before the next is tried. */
const TRANSPORT_TIMEOUT_MS = 3500;
const { WebSockets, ServerSentEvents, LongPolling } = HttpTransportType;
const ALL_TRANSPORTS = WebSockets | ServerSentEvents | LongPolling;
const CALL_TIMEOUT_MS = 10_000;
const PULSE_TIMEOUT_MS = 5000;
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
  readonly pulse = new Pulse(() => this.callWithin(PULSE_TIMEOUT_MS, "TimeLeft", []));
  /** Online, and no answer is overdue. */
  readonly answers = computed(() => this.online.value && !this.pulse.isFaint.value);
  /** How many connections in a row have failed. */
  readonly failures = signal(0);
  /** The code with which the server turned us away for good, or `closed_by_operator`. */
  readonly refusal = signal<string | null>(null);

  private connection: HubConnection | null = null;
  private transports = ALL_TRANSPORTS;
  private patienceTimer = 0;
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

  private readonly wake = () => {
    if (document.hidden || this.refusal.peek()) return;
    if (this.online.peek()) this.pulse.wake();
    else void this.connect();
  };

  // Each attempt negotiates afresh: in a cluster the table may have moved meanwhile.
  async connect() {
    this.disconnect();
    this.refusal.value = null;
    const url = urlOf(`hub?${new URLSearchParams({ table: this.code })}`);
    const connection: HubConnection = new HubConnectionBuilder()
      .withUrl(url, {
        accessTokenFactory: () => this.token,
        headers: headersFor(this.key()),
        withCredentials: false,
        transport: this.transports,
        ...discreetTransports((transport) => this.watchTransport(connection, transport)),
      })
      .configureLogging(LogLevel.None)
      .build();
    this.connection = connection;
    for (const [name, handle] of Object.entries(this.events)) {
      connection.on(name, (payload) => {
        if (this.connection !== connection) return;
        this.greet();
        if (name === "Game") this.pulse.hear(payload);
        handle(payload);
      });
    }
    connection.on("Table", (view: TableView) => this.watchPause(connection, view.paused));
    connection.onclose((error) => this.lose(connection, toRefusal(error)));
    const fail = (error: unknown) => {
      if (this.connection !== connection) return;
      const refusal = toRefusal(error);
      if (!FINAL_REFUSALS.includes(refusal.code)) giveUpOn(url);
      // It may have been the network, and not a proxy, that held the others up.
      this.transports = ALL_TRANSPORTS;
      this.lose(connection, refusal);
    };
    // A network that is merely slow gets more time with each try.
    const patience = CONNECT_TIMEOUT_MS * Math.min(1 + this.failures.peek() / 4, 2);
    this.allow(patience, () => fail(new Refusal("offline")));
    await connection.start().catch(fail);
  }

  /** The time left for the table to take us in. */
  private allow(ms: number, giveUp: () => void) {
    clearTimeout(this.patienceTimer);
    this.patienceTimer = window.setTimeout(giveUp, ms);
  }

  // The stock client moves on from a transport that fails, but not from one that a proxy holds up.
  private watchTransport(connection: HubConnection, transport: WebSocket | EventSource) {
    if (this.connection !== connection) return;
    const isSocket = "send" in transport;
    const tryNext = () => {
      this.transports = isSocket ? ServerSentEvents | LongPolling : LongPolling;
      void this.connect();
      transport.close();
    };
    this.allow(TRANSPORT_TIMEOUT_MS, tryNext);
    // That an event stream has opened says nothing: a proxy may buffer all that follows.
    if (!isSocket) return;
    transport.addEventListener("open", () => {
      if (this.connection === connection) this.allow(CONNECT_TIMEOUT_MS, tryNext);
    });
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
    clearTimeout(this.patienceTimer);
    this.failures.value = 0;
    this.online.value = true;
    this.pulse.start();
    // A refusal only costs our part in a shuffle.
    this.call("Contribute", true).catch(() => {});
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
    const delay = RETRY_DELAYS_MS[Math.min(this.failures.value++, RETRY_DELAYS_MS.length - 1)] ?? 0;
    // Spread out, so that a restarted server is not met by everyone at once.
    this.retryTimer = window.setTimeout(() => this.connect(), delay * (1 + Math.random() / 2));
  }

  private disconnect() {
    const connection = this.connection;
    clearTimeout(this.retryTimer);
    clearTimeout(this.patienceTimer);
    this.pulse.stop();
    this.connection = null;
    this.online.value = false;
    connection?.stop().catch(() => {});
  }
}
