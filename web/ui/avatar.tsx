import type { Person } from "../platform/api/types";
import { FIGURES, type Figure } from "./avatar-art";
import { Icon } from "./icon";

const ART = Object.values(FIGURES);

/** Avatars are numbered from 1. Until someone chooses, the last digit of their ID does. */
export const avatarOf = ({ id, avatar }: Person) =>
  avatar && avatar <= ART.length ? avatar : (Number.parseInt(id.slice(-1), 16) || 0) + 1;

export function Portrait({ avatar }: { avatar: number }) {
  const { ground, shapes } = ART[avatar - 1] as Figure;
  return (
    <span class="avatar" aria-hidden="true" data-avatar={avatar}>
      <svg viewBox="-24 0 48 48" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">
        <path d="M-24 0h48v48h-48z" fill={ground} />
        {shapes.flatMap(([colour, d, width]) => {
          const paint = width
            ? { fill: "none", stroke: colour, "stroke-width": width }
            : { fill: colour };
          return [<path d={d} {...paint} />, <path d={d} {...paint} transform="scale(-1 1)" />];
        })}
      </svg>
    </span>
  );
}

export function Avatar(person: Person) {
  // A forgotten player has no name, and no face either.
  if (!person.bot && person.name) return <Portrait avatar={avatarOf(person)} />;
  return (
    <span class="avatar" aria-hidden="true">
      <Icon name={person.bot ? "bot" : "person"} />
    </span>
  );
}
