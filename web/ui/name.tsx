import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Person } from "../platform/api/types";
import { Names } from "../text/names";

/** Isolated, so that a name written from right to left does not turn its neighbours round. */
export const Name = ({ children }: { children: string }) => <bdi class="name">{children}</bdi>;

/** Everyone on a screen, among whom `Who` tells namesakes apart. */
export const Company = createContext(new Names([]));

/** A person's name. Where it is cut short, its tag stays. */
export function Who({ person }: { person: Person }) {
  const { name, tag } = useContext(Company).parts(person);
  if (!tag) return <Name>{name}</Name>;
  return (
    <span class="name tagged">
      <bdi>{name}</bdi> <small>{tag}</small>
    </span>
  );
}
