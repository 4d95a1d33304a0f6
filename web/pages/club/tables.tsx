// The club's open tables with who sits where, and the way to open another.
import { useState } from "preact/hooks";
import { findGame, gameTitle } from "../../games/list";
import type { Club, ClubTable } from "../../platform/api/clubs";
import { api } from "../../platform/api/http";
import { formOf } from "../../platform/api/offers";
import type { TableOptions } from "../../platform/api/types";
import { go, links } from "../../platform/router";
import { t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useTask } from "../../ui/hooks";
import { Name, Who } from "../../ui/name";
import { CreateDialog } from "../common/create-dialog";
import { isMe } from "../common/me";
import { type ClubProps, youRun } from "./club-props";
import { text } from "./text";

function describe({ game, seats, hands, rules }: TableOptions | ClubTable) {
  const title = gameTitle({ game, form: formOf(game, seats, rules)?.id });
  return [title, t.common.hands(hands), findGame(game)?.describeRules(rules)[0]].join(" · ");
}

function WayIn({ club, table }: { club: Club; table: ClubTable }) {
  const sits = table.sitting.some(isMe);
  if (table.locked && !sits && !youRun(club)) return <span class="chip">{t.lobby.locked}</span>;
  const maySit = sits || table.seated < table.seats;
  return (
    <a
      class={classes("button", maySit && "primary")}
      href={links.table(table.code, maySit ? {} : { as: "watch" })}
    >
      {sits ? t.lobby.resumeAction : maySit ? t.lobby.sit : t.lobby.watch}
    </a>
  );
}

function TableCard({ club, table }: { club: Club; table: ClubTable }) {
  const free = table.seats - table.seated;
  const state = [table.state === "playing" && t.lobby.playing, free > 0 && text.tables.free(free)];
  return (
    <li class={`club-table night ${table.game}`}>
      <div class="club-table-head">
        <div>
          <h3>
            <Name>{table.name || table.code}</Name>
          </h3>
          <p class="help">{[describe(table), ...state].filter(Boolean).join(" · ")}</p>
        </div>
        <WayIn club={club} table={table} />
      </div>
      <ol class="sitting">
        {table.sitting.map((person, seat) => (
          <li key={person?.id ?? seat} class={classes(isMe(person) && "own", !person && "free")}>
            {person ? <Avatar {...person} /> : <span class="avatar" />}
            {person ? <Who person={person} /> : <span class="unseen">{t.room.emptySeat}</span>}
          </li>
        ))}
      </ol>
    </li>
  );
}

export function Tables({ club }: ClubProps) {
  const [isChoosing, setChoosing] = useState(false);
  const run = useTask();
  const usual =
    club.usual && findGame(club.usual.game) ? { ...club.usual, private: true } : undefined;
  const create = (options: TableOptions) =>
    run(async () => go(links.table((await api.createTable({ ...options, club: club.id })).code)));
  // A table stays open for a while after its people have gone, and must not crowd out the rest.
  const inUse = club.tables.filter(({ people }) => people > 0);
  const empty = club.tables.filter(({ people }) => people === 0);
  const isFirst = inUse.length === 0;
  const list = (tables: ClubTable[]) => (
    <ul class="table-rows">
      {tables.map((table) => (
        <TableCard key={table.code} club={club} table={table} />
      ))}
    </ul>
  );
  return (
    <section class="club-tables" aria-label={text.tables.title}>
      <h2 class="section-title">{text.tables.title}</h2>
      {isFirst ? <p class="help">{text.tables.none}</p> : list(inUse)}
      {empty.length > 0 && (
        <details class="more-settings">
          <summary>{text.tables.empty(empty.length)}</summary>
          {list(empty)}
        </details>
      )}
      <div class="button-row table-openers">
        <Button
          primary={isFirst}
          icon="plus"
          onClick={() => (usual ? create(usual) : setChoosing(true))}
        >
          {isFirst ? text.tables.open : text.tables.openAnother}
        </Button>
        {usual && <Button onClick={() => setChoosing(true)}>{text.tables.otherRules}</Button>}
      </div>
      {usual && <p class="help usual-rules">{text.tables.usual(describe(usual))}</p>}
      {isChoosing && (
        <CreateDialog forClub usual={usual} onCreate={create} onClose={() => setChoosing(false)} />
      )}
    </section>
  );
}
