// What people are called on the screen. A name is only a label: it changes, and two may share one.
import type { Person } from "../platform/api/types";
import { t } from ".";

const SHORTEST_TAG = 2;

function spelled({ name, bot }: Person): string {
  // The server names its bots in English, and erases the name of a player whom it forgets.
  if (bot) return name.replace(/^Bot (\d+)$/, (_, number) => t.common.bot(number));
  return name || t.common.forgotten;
}

// Joiners and emoji selectors are kept in names, but a font may draw nothing for them.
const looks = (person: Person) =>
  spelled(person)
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toLowerCase();

/** The names of people who are seen together. Of two mentions of one person, the later counts. */
export class Names {
  private readonly latest: Map<string, Person>;

  constructor(people: (Person | null)[]) {
    this.latest = new Map(people.flatMap((person) => (person ? [[person.id, person]] : [])));
  }

  /** Namesakes get the start of their ID as a tag, which is thus the same on every screen. */
  parts(mention: Person): { name: string; tag: string } {
    const person = this.latest.get(mention.id) ?? mention;
    const own = looks(person);
    const namesakes = [...this.latest.values()].filter(
      (other) => other.id !== person.id && looks(other) === own,
    );
    if (namesakes.length === 0) return { name: spelled(person), tag: "" };
    let length = SHORTEST_TAG;
    const clashes = ({ id }: Person) => id.startsWith(person.id.slice(0, length));
    while (length < person.id.length && namesakes.some(clashes)) length++;
    return { name: spelled(person), tag: `#${person.id.slice(0, length).toUpperCase()}` };
  }

  of(person: Person): string {
    const { name, tag } = this.parts(person);
    return tag ? `${name} ${tag}` : name;
  }

  list(people: Person[]): string {
    return people.map((person) => this.of(person)).join(t.common.comma);
  }
}
