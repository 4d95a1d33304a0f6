// Everyone at the table by name, and what its host may do about each of them.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Person } from "../../platform/api/types";
import { t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { Icon } from "../../ui/icon";
import { Who } from "../../ui/name";
import { showToast } from "../../ui/toasts";
import { isMe } from "../common/me";
import { Measure } from "../common/measure";
import { Question } from "../common/question";
import { HostSeal, SeatState } from "./seat-list";
import { mayUnseat, rankedOf, seated, seatOf } from "./seats";
import type { TableProps } from "./table-props";

type PersonProps = TableProps & { person: Person };

function Measures({ session, table, open, person }: PersonProps) {
  const [handsOver, setHandsOver] = useState(false);
  const name = session.names.value.of(person);
  const seat = seatOf(table, person);
  const isPresent = seat || table.spectators.some(({ id }) => id === person.id);
  const remove = async () => {
    await session.hub.call("Remove", person.id);
    if (table.youOwner && !table.club) open("newLink");
    else showToast(t.people.wasRemoved(name));
  };
  const measure = (label: string, help: string, act: () => unknown) => (
    <Measure label={label} help={help} act={act} />
  );

  if (handsOver) {
    return (
      <Question
        lines={[t.people.makeHostQuestion(name)]}
        yes={t.people.makeHost}
        onYes={async () => (await session.ask("MakeHost", person.id)) && open(null)}
        onNo={() => setHandsOver(false)}
      />
    );
  }
  return (
    <>
      {seat &&
        !seat.leaving &&
        measure(t.people.kick, seat.bot ? t.people.kickBotHelp : t.people.kickHelp, () =>
          session.ask("Kick", table.seats.indexOf(seat)),
        )}
      {!person.bot && measure(t.people.remove, t.people.removeHelp, remove)}
      {!person.bot &&
        isPresent &&
        table.youOwner &&
        person.id !== table.owner.id &&
        measure(t.people.makeHost, t.people.makeHostHelp, () => setHandsOver(true))}
    </>
  );
}

function Face({ table, person }: PersonProps) {
  const seat = seatOf(table, person);
  return (
    <>
      <Avatar {...person} />
      <Who person={person} />
      {isMe(person) && <span class="chip">{t.people.you}</span>}
      <HostSeal table={table} person={person} />
      {seat && <SeatState table={table} seat={seat} />}
    </>
  );
}

function PersonRow(props: PersonProps) {
  const [isOpen, setOpen] = useState(false);
  const seat = seatOf(props.table, props.person);
  const hasMeasures = mayUnseat(props.table, props.person) && !(seat?.bot && seat.leaving);
  if (!hasMeasures) {
    return (
      <li class="person-row">
        <Face {...props} />
      </li>
    );
  }
  return (
    <li>
      <button
        type="button"
        class="person-row"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Face {...props} />
        <Icon name="forward" />
      </button>
      {isOpen && (
        <div class="measures">
          <Measures {...props} />
        </div>
      )}
    </li>
  );
}

function Group({ title, children }: { title: string; children: ComponentChildren[] }) {
  if (children.length === 0) return null;
  return (
    <section class="people" aria-label={title}>
      <h3 class="section-title">{title}</h3>
      <ul>{children}</ul>
    </section>
  );
}

export function People(props: TableProps) {
  const { session, table } = props;
  const row = (person: Person) => <PersonRow key={person.id} {...props} person={person} />;
  const isAmong = (people: Person[], { id }: Person) => people.some((other) => other.id === id);
  const sitting = seated(table).filter((seat) => !isAmong(table.removed, seat));
  const listed = [...sitting, ...table.spectators, ...table.removed];
  // Someone who has gone can come back by the link, so the host may want to remove them too.
  const gone = rankedOf(table).filter((line) => !line.bot && !isAmong(listed, line));
  return (
    <>
      <Group title={t.people.seated}>{sitting.map(row)}</Group>
      <Group title={t.room.watchers(table.watchers)}>{table.spectators.map(row)}</Group>
      <Group title={t.people.gone}>{gone.map(row)}</Group>
      <Group title={t.people.removed}>
        {table.removed.map((person) => (
          <li key={person.id} class="person-row">
            <Avatar {...person} />
            <Who person={person} />
            {person.byOwner && !table.youOwner ? (
              <span class="chip">{t.people.ownerOnly}</span>
            ) : (
              <Button onClick={() => session.ask("Admit", person.id)}>{t.people.admit}</Button>
            )}
          </li>
        ))}
      </Group>
    </>
  );
}
