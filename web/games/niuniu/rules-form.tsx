import { useState } from "preact/hooks";
import { BaseChoice, within } from "../../board/base-choice";
import type { RulesFormProps } from "../../board/game";
import { t } from "../../text";
import { ExplainedChoice, Options, Switch } from "../../ui/fields";
import { MULTIPLIERS } from "./rankings";
import { className, text } from "./text";
import type { NiuniuRules } from "./types";

const BETS = [1, 2, 3, 4, 5, 10, 20];
const LOW_CLASSES = ["niu6", "niu5", "niu4", "niu3", "niu2", "niu1", "no_niu"];

type FormProps = RulesFormProps<NiuniuRules>;

export function describeRules(rules: NiuniuRules): string[] {
  const usual = MULTIPLIERS[rules.ranking];
  const unusual = Object.entries(rules.multipliers).filter(
    ([name, times]) => times !== (usual[name] ?? 1),
  );
  return [
    text.facts[rules.banker],
    text.facts[rules.ranking],
    `${t.common.base} ${rules.base}`,
    ...unusual.map(([name, times]) => `${className(name)} ×${times}`),
  ];
}

function Bets({ rules, allowed, onChange }: FormProps) {
  const toggle = (bet: number) => {
    const bets = BETS.filter((other) => rules.bets.includes(other) !== (other === bet));
    onChange({ ...rules, bets: bets.length > 0 ? bets : rules.bets });
  };
  return (
    <Options label={text.options.bets} help={text.options.betsHelp}>
      {within(allowed.bets, BETS).map((bet) => (
        <label key={bet}>
          <input type="checkbox" checked={rules.bets.includes(bet)} onChange={() => toggle(bet)} />
          <span>{bet}</span>
        </label>
      ))}
    </Options>
  );
}

/** Null unless it is one that the rules allow. A Chinese keyboard may type full-width digits. */
function readMultiplier(typed: string, min: number, max: number): number | null {
  const digits = typed.normalize("NFKC").trim();
  const times = /^\d+$/.test(digits) ? Number(digits) : 0;
  return times >= min && times <= max ? times : null;
}

function Multipliers({ rules, allowed, onChange }: FormProps) {
  const { min = 1, max = min } = allowed.multipliers ?? {};
  const usual = MULTIPLIERS[rules.ranking];
  // The fields keep what was typed, until something else sets the multipliers.
  const [draft, setDraft] = useState({ of: {}, texts: {} as Record<string, string> });
  const texts = draft.of === rules.multipliers ? draft.texts : {};
  const isWrong = (name: string) => !!texts[name]?.trim() && !readMultiplier(texts[name], min, max);
  const change = (name: string, typed: string) => {
    const { [name]: _, ...others } = rules.multipliers;
    const times = readMultiplier(typed, min, max);
    const multipliers = times ? { ...others, [name]: times } : others;
    setDraft({ of: multipliers, texts: { ...texts, [name]: typed } });
    onChange({ ...rules, multipliers });
  };
  return (
    <details class="more-settings">
      <summary>{text.options.multipliers}</summary>
      <p class="help">{text.options.multipliersHelp}</p>
      <div class="multipliers">
        {[...Object.keys(usual), ...LOW_CLASSES].map((name) => (
          <label key={name}>
            {className(name)}
            <input
              class="text-input"
              inputMode="numeric"
              placeholder={String(usual[name] ?? 1)}
              value={texts[name] ?? rules.multipliers[name] ?? ""}
              aria-invalid={isWrong(name)}
              onInput={(event) => change(name, event.currentTarget.value)}
            />
            {isWrong(name) && (
              <span class="help error" role="alert">
                {t.common.wholeNumber(min, max)}
              </span>
            )}
          </label>
        ))}
      </div>
    </details>
  );
}

export function RulesForm(props: FormProps) {
  const { rules, allowed, onChange } = props;
  const set = (change: Partial<NiuniuRules>) => onChange({ ...rules, ...change });
  const { options } = text;
  return (
    <>
      <div class="banker-choice">
        <ExplainedChoice
          label={options.banker}
          options={options.bankers}
          allowed={allowed.banker?.values}
          value={rules.banker}
          onChange={(banker) => set({ banker })}
        />
      </div>
      <ExplainedChoice
        label={options.ranking}
        options={options.rankings}
        allowed={allowed.ranking?.values}
        value={rules.ranking}
        onChange={(ranking) => set({ ranking, multipliers: {} })}
      />
      {rules.banker !== "none" && <Bets {...props} />}
      <BaseChoice allowed={allowed.base} value={rules.base} onChange={(base) => set({ base })} />
      {rules.banker === "open_bid" && (
        <Switch
          label={options.odds}
          help={options.oddsHelp}
          checked={rules.odds}
          onChange={(odds) => set({ odds })}
        />
      )}
      <Multipliers {...props} />
    </>
  );
}
