import type { Person } from "../platform/api/types";
import { Icon } from "./icon";

const TINTS = 6;

// One emoji with its modifiers and joined parts, a flag, or one character with its marks.
const FIRST_SIGN =
  /^(?:\p{Regional_Indicator}{2}|.[\p{M}\p{Emoji_Modifier}]{0,3}(?:\u200d.[\p{M}\p{Emoji_Modifier}]?){0,3})/u;

/** The tint goes by the ID, so it outlasts a change of name. */
export function Avatar({ id, name, bot }: Person) {
  const tint = [...id].reduce((sum, sign) => sum + sign.charCodeAt(0), 0) % TINTS;
  const sign = bot ? null : FIRST_SIGN.exec(name)?.[0].toUpperCase();
  return (
    <span class={`avatar tint-${bot ? "bot" : tint}`} aria-hidden="true">
      {sign ?? <Icon name={bot ? "bot" : "person"} />}
    </span>
  );
}
