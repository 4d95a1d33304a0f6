import type { Option } from "../platform/api/types";
import { t } from "../text";
import { Choice } from "../ui/fields";

const BASES = [1, 2, 5, 10, 100];

/** Those of the usual numbers that the server allows. */
export const within = (option: Option | undefined, usual: number[]) =>
  usual.filter((number) => number >= (option?.min ?? 0) && number <= (option?.max ?? 0));

interface Props {
  allowed: Option | undefined;
  value: number;
  onChange(base: number): void;
}

export function BaseChoice({ allowed, value, onChange }: Props) {
  return (
    <Choice
      label={t.common.base}
      help={t.common.baseHelp}
      options={within(allowed, BASES)}
      value={value}
      onChange={onChange}
    />
  );
}
