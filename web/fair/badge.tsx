import { useState } from "preact/hooks";
import { t } from "../text";
import { Dialog } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import { TextDownload } from "../ui/text-download";
import type { Audit } from "./auditor";

interface Props {
  audit: Audit | null;
  /** There is no audit because the server has not given a record. */
  isWithheld?: boolean;
  /** What else a player should know about the deals at this table. */
  notes?: string[];
}

const ICONS = {
  pending: "shield",
  verified: "shieldCheck",
  unseeded: "shield",
  consistent: "shield",
  withheld: "shieldAlert",
  failed: "shieldAlert",
} as const;

function RecordDownload({ audit: { record, lock } }: { audit: Audit }) {
  const file = `hand-${record.id}.json`;
  // The record as it was checked, since a server that cheats could send another the next time.
  const contents = () => new Blob([JSON.stringify(record)], { type: "application/json" });
  return (
    <>
      <TextDownload key={file} label={t.fair.download} fileName={file} contents={contents} />
      <p class="help">{t.fair.command}</p>
      <code class="command">{`paizhuo verify ${lock ? `--lock ${lock} ` : ""}${file}`}</code>
    </>
  );
}

export function FairBadge({ audit, isWithheld, notes = [] }: Props) {
  const [open, setOpen] = useState(false);
  const verdict = audit?.verdict;
  const kind = verdict?.kind ?? (isWithheld ? "withheld" : "pending");
  return (
    <>
      <IconButton
        icon={ICONS[kind]}
        class={`fair-badge ${kind}`}
        label={`${t.fair.title}: ${t.fair.verdicts[kind]}`}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Dialog title={t.fair.title} onClose={() => setOpen(false)}>
          <div class={`verdict ${kind}`}>
            <Icon name={ICONS[kind]} />
            <div>
              <strong>{t.fair.verdicts[kind]}</strong>
              {verdict?.kind === "failed" && <p>{t.fair.faults[verdict.fault]}</p>}
              <p>{t.fair.details[kind]}</p>
            </div>
          </div>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
          <ol class="steps">
            {t.fair.steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <p class="help">{t.fair.limits}</p>
          {audit && <RecordDownload audit={audit} />}
        </Dialog>
      )}
    </>
  );
}
