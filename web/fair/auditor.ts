// Checks every hand of a table as it finishes, including one that ended while we were away.
import { batch, computed, signal } from "@preact/signals";
import { api } from "../platform/api/http";
import type { GameView, HandRecord } from "../platform/api/types";
import { store } from "../platform/storage";
import { checkRecord, type Evidence, type Verdict } from "./check";
import { loadEvidence } from "./witness";

const RETRY_MS = 3000;

export interface Audit {
  record: HandRecord;
  /** The lock that this device saw before the deal. */
  lock: string | null;
  verdict: Verdict;
}

export function audit(record: HandRecord, evidence: Evidence): Audit {
  return { record, lock: evidence.lock, verdict: checkRecord(record, evidence) };
}

export class Auditor {
  /** Of the latest hand that was checked. A failure stays, so that later hands cannot bury it. */
  private readonly checked = signal<Audit | null>(null);
  /** The finished hands whose records are not here, and whether asking for each has failed. */
  private readonly awaited = signal<Record<string, boolean>>({});
  private readonly started = new Set<string>();
  private closed = false;

  /** Null while a record is awaited: an earlier hand's verdict must not pass for that one's. */
  readonly latest = computed(() => {
    const checked = this.checked.value;
    const isComplete = Object.keys(this.awaited.value).length === 0;
    return isComplete || checked?.verdict.kind === "failed" ? checked : null;
  });

  readonly isWithheld = computed(() => Object.values(this.awaited.value).includes(true));

  constructor(private readonly tableCode: string) {}

  close() {
    this.closed = true;
  }

  observe(view: GameView) {
    const open = store.load<{ tableCode: string; id: string }>("openHand");
    if (open?.tableCode === this.tableCode && open.id !== view.id) void this.check(open.id);
    if (open?.id !== view.id) store.save("openHand", { tableCode: this.tableCode, id: view.id });
    if (view.result) void this.check(view.id);
  }

  private async check(id: string) {
    if (this.started.has(id)) return;
    this.started.add(id);
    const record = await this.fetchRecord(id);
    const evidence = loadEvidence(store, id);
    const { [id]: _, ...others } = this.awaited.peek();
    batch(() => {
      this.awaited.value = others;
      if (record && evidence) this.show(audit(record, evidence));
    });
  }

  private show(next: Audit) {
    const shown = this.checked.peek();
    if (shown?.verdict.kind === "failed") return;
    const isNews = next.verdict.kind === "failed" || !shown;
    if (isNews || next.record.deal.number > shown.record.deal.number) this.checked.value = next;
  }

  /** Asks, ever more seldom, for as long as we are at the table. */
  private async fetchRecord(id: string): Promise<HandRecord | null> {
    for (let failures = 0; !this.closed; failures++) {
      this.awaited.value = { ...this.awaited.peek(), [id]: failures > 0 };
      if (failures > 0) await new Promise((resolve) => setTimeout(resolve, failures * RETRY_MS));
      const record = await api.record(id).catch(() => null);
      if (record) return record;
    }
    return null;
  }
}
