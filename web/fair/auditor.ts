// Checks every hand of a table as it finishes, including one that ended while we were away.
import { signal } from "@preact/signals";
import { api } from "../platform/api/http";
import { toRefusal } from "../platform/api/refusal";
import type { GameView, HandRecord } from "../platform/api/types";
import { store } from "../platform/storage";
import { checkRecord, type Evidence, type Verdict } from "./check";
import { loadEvidence } from "./witness";

const RETRY_MS = 3000;
const ATTEMPTS = 20;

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
  /** Of the latest finished hand. A failure stays, so that later hands cannot bury it. */
  readonly latest = signal<Audit | null>(null);
  private readonly started = new Set<string>();

  constructor(private readonly tableCode: string) {}

  observe(view: GameView) {
    const open = store.load<{ tableCode: string; id: string }>("openHand");
    if (open?.tableCode === this.tableCode && open.id !== view.id) void this.check(open.id);
    if (open?.id !== view.id) store.save("openHand", { tableCode: this.tableCode, id: view.id });
    if (view.result) void this.check(view.id);
  }

  private async check(id: string) {
    if (this.started.has(id)) return;
    this.started.add(id);
    const record = await fetchRecord(id);
    const evidence = loadEvidence(store, id);
    if (!record || !evidence) return;
    const next = audit(record, evidence);
    const shown = this.latest.peek();
    if (shown?.verdict.kind === "failed") return;
    const isNews = next.verdict.kind === "failed" || !shown;
    if (isNews || record.deal.number > shown.record.deal.number) this.latest.value = next;
  }
}

async function fetchRecord(id: string): Promise<HandRecord | null> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      return await api.record(id);
    } catch (error) {
      if (toRefusal(error).code === "not_found") break;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return null;
}
