import { Icon } from "./icon";

const TINTS = 6;

// One emoji with its modifiers and joined parts, a flag, or one character with its marks.
const FIRST_SIGN =
  /^(?:\p{Regional_Indicator}{2}|.[\p{M}\p{Emoji_Modifier}]{0,3}(?:\u200d.[\p{M}\p{Emoji_Modifier}]?){0,3})/u;

export function Avatar({ name, bot = false }: { name: string; bot?: boolean }) {
  const tint = [...name].reduce((sum, sign) => sum + (sign.codePointAt(0) ?? 0), 0) % TINTS;
  return (
    <span class={`avatar tint-${bot ? "bot" : tint}`} aria-hidden="true">
      {bot ? <Icon name="bot" /> : FIRST_SIGN.exec(name)?.[0].toUpperCase()}
    </span>
  );
}
