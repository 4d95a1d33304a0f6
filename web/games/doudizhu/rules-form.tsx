import { BaseChoice, within } from "../../board/base-choice";
import type { RulesFormProps } from "../../board/game";
import { t } from "../../text";
import { Choice, ExplainedChoice, Switch } from "../../ui/fields";
import { text } from "./text";
import type { DoudizhuRules } from "./types";

const CAPS = [16, 32, 64, 128];

export function describeRules(rules: DoudizhuRules): string[] {
  const facts = [
    text.facts[rules.bidding],
    rules.doubling !== "off" && text.facts[rules.doubling],
    rules.openHand && text.facts.open,
    rules.counter && text.counter,
    `${t.common.base} ${rules.base}`,
    rules.cap !== null && text.cappedAt(rules.cap),
  ];
  return facts.flatMap((fact) => fact || []);
}

export function RulesForm({ rules, allowed, onChange }: RulesFormProps<DoudizhuRules>) {
  const set = (change: Partial<DoudizhuRules>) => onChange({ ...rules, ...change });
  const { options } = text;
  return (
    <>
      <ExplainedChoice
        label={options.bidding}
        options={options.biddings}
        allowed={allowed.bidding?.values}
        value={rules.bidding}
        onChange={(bidding) => set({ bidding })}
      />
      <ExplainedChoice
        label={options.doubling}
        options={options.doublings}
        allowed={allowed.doubling?.values}
        value={rules.doubling}
        onChange={(doubling) => set({ doubling })}
      />
      <BaseChoice allowed={allowed.base} value={rules.base} onChange={(base) => set({ base })} />
      <Choice
        label={text.cap}
        help={options.capHelp}
        options={[null, ...within(allowed.cap, CAPS)]}
        value={rules.cap}
        nameOf={(cap) => (cap === null ? options.noCap : `×${cap}`)}
        onChange={(cap) => set({ cap })}
      />
      <Switch
        label={text.counter}
        help={options.counterHelp}
        checked={rules.counter}
        onChange={(counter) => set({ counter })}
      />
      <Switch
        label={text.moves.open ?? ""}
        help={options.openHandHelp}
        checked={rules.openHand}
        onChange={(openHand) => set({ openHand })}
      />
    </>
  );
}
