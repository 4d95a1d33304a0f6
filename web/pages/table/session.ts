// One visit to one table: its views as signals, and everything that a player can ask of it.
import { batch, computed, signal } from "@preact/signals";
import { Auditor } from "../../fair/auditor";
import { Witness } from "../../fair/witness";
import { findGame } from "../../games/list";
import { Hub } from "../../platform/api/hub";
import { toRefusal } from "../../platform/api/refusal";
import type { DealStep, GameView, TableView } from "../../platform/api/types";
import { store } from "../../platform/storage";
import { t } from "../../text";
import { showError, showToast } from "../../ui/toasts";
import { ChatLog } from "./chat-log";
import { unreadyGuests } from "./seats";

const ACT_RETRY_MS = 700;
const PASSING_REFUSALS = ["offline", "unavailable", "rate_limited"];

export type Key = { invite: string } | { password: string } | null;

export class Session {
  readonly hub: Hub;
  readonly auditor: Auditor;
  readonly chat = new ChatLog();
  readonly table = signal<TableView | null>(null);
  readonly game = signal<GameView | null>(null);
  /** Whether the deck of the hand in play took in our seed. */
  readonly seeded = signal(false);
  /** The board stays up after a match, until the player goes back to the waiting room. */
  readonly atBoard = signal(false);
  /** The host has pressed Start, and the match begins as soon as the others are ready. */
  readonly startWanted = signal(false);

  private readonly witness: Witness;
  private readonly timeUpAt = signal<number | null>(null);
  private readonly answeredTurn = signal<number | null>(null);
  private closed = false;

  readonly prompt = computed(() => {
    const prompt = this.game.value?.prompt ?? null;
    return prompt?.turn === this.answeredTurn.value ? null : prompt;
  });

  /** Null while we cannot know what the server's clock says. */
  readonly deadline = computed(() =>
    this.hub.online.value && !this.table.value?.paused ? this.timeUpAt.value : null,
  );

  constructor(
    readonly code: string,
    token: string,
    public key: Key,
    readonly cameByQuickStart: boolean,
  ) {
    this.witness = new Witness(store, code);
    this.auditor = new Auditor(code);
    this.hub = new Hub(() => ({ table: code, ...this.key }), token, {
      Table: (view) => this.onTable(view),
      Game: (view) => this.onGame(view),
      Chat: (message) => this.chat.add(message),
      Deal: (step) => this.onDeal(step),
    });
  }

  close() {
    this.closed = true;
    this.hub.close();
  }

  /** Makes a call, tells the player if it is refused, and returns whether it went through. */
  async ask(method: string, ...args: unknown[]): Promise<boolean> {
    try {
      await this.hub.call(method, ...args);
      return true;
    } catch (error) {
      if (!this.closed) showError(error);
      return false;
    }
  }

  /** Keeps offering a move for as long as its turn lasts. The server applies it only once. */
  async act(move: string) {
    const turn = this.prompt.peek()?.turn;
    if (turn === undefined) return;
    this.answeredTurn.value = turn;
    while (!this.closed && this.game.peek()?.prompt?.turn === turn) {
      try {
        await this.hub.call("Act", turn, move);
        return;
      } catch (error) {
        if (!PASSING_REFUSALS.includes(toRefusal(error).code)) {
          if (this.answeredTurn.peek() === turn) this.answeredTurn.value = null;
          showError(error);
          return;
        }
        await new Promise((resolve) => setTimeout(resolve, ACT_RETRY_MS));
      }
    }
  }

  wantStart() {
    this.startWanted.value = true;
    this.startIfAllReady();
  }

  private startIfAllReady() {
    const table = this.table.peek();
    if (!table || !this.startWanted.peek() || unreadyGuests(table) > 0) return;
    this.startWanted.value = false;
    void this.ask("Start");
  }

  private onTable(view: TableView) {
    const before = this.table.peek();
    if (view.invite) this.key = { invite: view.invite };
    batch(() => {
      // A seated player who reloads gets the result back; a newcomer goes to the waiting room.
      if (view.state === "playing" || (!before && view.you !== null)) this.atBoard.value = true;
      if (view.state === "playing" && before?.state === "waiting") this.game.value = null;
      if (view.state === "playing" || !view.youHost) this.startWanted.value = false;
      this.table.value = view;
    });
    this.startIfAllReady();
  }

  private onGame(view: GameView) {
    const table = this.table.peek();
    // Seats may have changed since a hand ended, and its cards all lie open anyway.
    const sightings =
      table && findGame(table.game)?.sightings(view, view.result ? null : table.you);
    const evidence = this.witness.observe(view, sightings ?? []);
    this.auditor.observe(view);
    batch(() => {
      this.seeded.value = evidence.seeded;
      this.timeUpAt.value = view.msLeft === null ? null : performance.now() + view.msLeft;
      this.game.value = view;
    });
  }

  private onDeal(step: DealStep) {
    if (step.step === "void") return showToast(t.fair.voidedNow);
    const [method, hex] =
      step.step === "commit"
        ? ["Commit", this.witness.commit(step)]
        : ["Reveal", this.witness.reveal(step)];
    // If this comes too late, the badge says that our seed was not used.
    if (hex) this.hub.call(method, step.number, hex).catch(() => {});
  }
}
