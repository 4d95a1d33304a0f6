import type { FormChoiceProps } from "../../board/game";
import { ExplainedChoice, Switch } from "../../ui/fields";
import { traitsOf, type Variant } from "./forms";
import { text } from "./text";

/** Seats and wild cards are one choice, so that no impossible pair of them can be made. */
export function FormChoice({ forms, value, onChange }: FormChoiceProps) {
  const { variant, light } = traitsOf(value.id);
  const pick = (wanted: Variant, isLight: boolean) => {
    const ofVariant = forms.filter(({ id }) => traitsOf(id).variant === wanted);
    onChange(ofVariant.find(({ id }) => traitsOf(id).light === isLight) ?? ofVariant[0] ?? value);
  };
  return (
    <>
      <ExplainedChoice
        label={text.variant}
        options={text.variants}
        allowed={forms.map(({ id }) => traitsOf(id).variant)}
        value={variant}
        onChange={(wanted) => pick(wanted, light)}
      />
      <Switch
        label={text.light}
        help={text.lightHelp}
        checked={light}
        onChange={(isLight) => pick(variant, isLight)}
      />
    </>
  );
}
