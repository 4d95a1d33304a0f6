// One visit to one table: its views as signals, and everything that a player can ask of it.
import { batch, computed, signal } from "@preact/signals";
import { Auditor } from "../../fair/auditor";
import { Witness } from "../../fair/witness";
import { findGame } from "../../games/list";
import { Hub, type Key } from "../../platform/api/hub";
import { isPassing } from "../../platform/api/refusal";
import type { DealStep, GameView, Person, TableView } from "../../platform/api/types";
import { store } from "../../platform/storage";
import { t } from "../../text";
import { Names } from "../../text/names";
import { showError, showToast } from "../../ui/toasts";
import { seatAmong } from "../common/me";
import { ChatLog } from "./chat-log";
import { newsOf, termsOf } from "./news";
import { everyoneAt, unreadyGuests } from "./seats";

const ACT_RETRY_MS = 700;

/** A deal of the running or latest match, with what the table's view said of it when it came. */
export interface Hand {
  view: GameView;
  dealt: (Person | null)[];
  /** The seat in which we were dealt it, if we were. */
  own: number | null;
  /** Its place in the match, which a deal that is passed out shares with the next. */
  number: number;
}

export class Session {
  readonly hub: Hub;
  readonly auditor: Auditor;
  readonly chat: ChatLog;
  readonly table = signal<TableView | null>(null);
  readonly hand = signal<Hand | null>(null);
  /** Whether the deck of the hand in play took in our seed. */
  readonly seeded = signal(false);
  /** The board stays up after a match, until the player goes back to the waiting room. */
  readonly atBoard = signal(false);
  /** The host has pressed Start, and the match begins as soon as the others are ready. */
  readonly startWanted = signal(false);

  /** Moves that were made here, and that the server has neither taken nor refused yet. */
  readonly movesUnderWay = signal(0);

  private readonly witness: Witness;
  private readonly asked = new Map<string, Promise<boolean>>();
  private readonly answeredTurn = signal<number | null>(null);
  private closed = false;
  private silent = false;

  readonly names = computed(() => {
    const table = this.table.value;
    return new Names([...this.chat.lines.value, ...(table ? everyoneAt(table) : [])]);
  });

  readonly prompt = computed(() => {
    const prompt = this.hand.value?.view.prompt ?? null;
    return prompt?.turn === this.answeredTurn.value ? null : prompt;
  });

  /** Null while we cannot know what the server's clock says. */
  readonly deadline = computed(() =>
    this.hub.answers.value && !this.table.value?.paused ? this.hub.pulse.timeUpAt.value : null,
  );

  constructor(
    readonly code: string,
    token: string,
    public key: Key,
    readonly cameByQuickStart: boolean,
  ) {
    this.chat = new ChatLog(code);
    this.witness = new Witness(store, code);
    this.auditor = new Auditor(code);
    this.hub = new Hub(code, () => this.key, token, {
      Table: (view) => this.onTable(view),
      Game: (view) => this.onGame(view),
      Chat: (message) => this.chat.add(message),
      Deal: (step) => this.onDeal(step),
    });
  }

  close() {
    this.closed = true;
    this.auditor.close();
    this.hub.close();
  }

  /** Whoever is on the way out needs no news of what their leaving changes. */
  fallSilent() {
    this.silent = true;
  }

  /**
   * Makes a call, tells the player if it is refused, and returns whether it went through. Asking
   * again before the answer is here sends nothing more.
   */
  ask(method: string, ...args: unknown[]): Promise<boolean> {
    const call = JSON.stringify([method, args]);
    const answer =
      this.asked.get(call) ?? this.send(method, args).finally(() => this.asked.delete(call));
    this.asked.set(call, answer);
    return answer;
  }

  private async send(method: string, args: unknown[]): Promise<boolean> {
    try {
      await this.hub.call(method, ...args);
      return true;
    } catch (error) {
      if (!this.closed) showError(error);
      return false;
    }
  }

  /** Keeps offering a move until the server says what became of it. It is applied only once. */
  async act(move: string) {
    const turn = this.prompt.peek()?.turn;
    if (turn === undefined) return;
    this.answeredTurn.value = turn;
    this.movesUnderWay.value++;
    while (!this.closed) {
      try {
        await this.hub.call("Act", turn, move);
        break;
      } catch (error) {
        if (!isPassing(error)) {
          if (this.answeredTurn.peek() === turn) this.answeredTurn.value = null;
          if (this.hand.peek()?.view.prompt?.turn === turn) showError(error);
          else showToast(t.table.moveTooLate);
          break;
        }
        await new Promise((resolve) => setTimeout(resolve, ACT_RETRY_MS));
      }
    }
    this.movesUnderWay.value--;
  }

  wantStart() {
    this.startWanted.value = true;
    this.startIfAllReady();
  }

  private startIfAllReady() {
    const table = this.table.peek();
    if (!table || !this.startWanted.peek() || unreadyGuests(table).length > 0) return;
    this.startWanted.value = false;
    void this.ask("Start");
  }

  private onTable(view: TableView) {
    const before = this.table.peek();
    const isReconfigured = !!before && termsOf(before) !== termsOf(view);
    if (view.invite) this.key = { invite: view.invite };
    batch(() => {
      // A seated player who reloads gets the result back; a newcomer goes to the waiting room.
      if (view.state === "playing" || (!before && view.you !== null)) this.atBoard.value = true;
      if (view.dealt === null || view.matchId !== before?.matchId) this.hand.value = null;
      if (view.state === "playing" || !view.youHost || isReconfigured)
        this.startWanted.value = false;
      this.table.value = view;
    });
    if (before && !this.silent) newsOf(before, view, this.names.peek()).forEach(showToast);
    this.startIfAllReady();
  }

  private onGame(view: GameView) {
    const table = this.table.peek();
    const game = table && findGame(table.game);
    if (!table?.dealt || !game) return;
    const { dealt, handsPlayed, standings } = table;
    const own = seatAmong(dealt);
    const evidence = this.witness.observe(view, game.sightings(view, view.result ? null : own));
    const isCounted = view.result && !game.isPassedOut?.(view);
    // Until a new match has dealt, the server's latest hand is one of the match before.
    const isOutdated = view.result && standings.length === 0;
    const number = handsPlayed + (isCounted ? 0 : 1);
    this.auditor.observe(view);
    batch(() => {
      this.seeded.value = evidence.seeded;
      this.hand.value = isOutdated ? null : { view, dealt, own, number };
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
