import { t } from "../text";
import { Choice } from "../ui/fields";

const BASES = [1, 2, 5, 10, 100];

export function BaseChoice({ value, onChange }: { value: number; onChange(base: number): void }) {
  return (
    <Choice
      label={t.common.base}
      help={t.common.baseHelp}
      options={BASES}
      value={value}
      onChange={onChange}
    />
  );
}
