import type { Person } from "../platform/api/types";
import { Icon } from "./icon";
import { signsOf } from "./signs";

const TINTS = 6;

/** The tint goes by the ID, so it outlasts a change of name. */
export function Avatar({ id, name, bot }: Person) {
  const tint = [...id].reduce((sum, sign) => sum + sign.charCodeAt(0), 0) % TINTS;
  const sign = bot ? null : signsOf(name)[0]?.toUpperCase();
  return (
    <span class={`avatar tint-${bot ? "bot" : tint}`} aria-hidden="true">
      {sign ?? <Icon name={bot ? "bot" : "person"} />}
    </span>
  );
}
