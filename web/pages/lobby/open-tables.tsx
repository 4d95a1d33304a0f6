import { useState } from "preact/hooks";
import { findGame, gameTitle } from "../../games/list";
import { api } from "../../platform/api/http";
import type { TableSummary } from "../../platform/api/types";
import { links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useLoaded } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Name } from "../../ui/name";
import { loadPages } from "../common/paging";
import { POLL_MS, useVisibleTicks } from "../common/polling";

/** At a quick table a newcomer takes a bot's seat. */
const hasRoom = ({ quick, people, seated, seats }: TableSummary) =>
  (quick ? people : seated) < seats;

async function loadTables(count: number) {
  const { pages, hasMore } = await loadPages(count, api.tables);
  const tables = pages.flatMap((page) => page.tables);
  // Tables where someone can be joined come first; among equals the server's order stays.
  const isInviting = (table: TableSummary) => table.people > 0 && hasRoom(table);
  tables.sort((a, b) => Number(isInviting(b)) - Number(isInviting(a)));
  return { tables, hasMore };
}

function TableRow({ table }: { table: TableSummary }) {
  const game = findGame(table.game);
  if (!game) return null;
  const isOpen = hasRoom(table);
  const facts = [
    gameTitle(table),
    t.lobby.seated(table.people, table.seated - table.people, table.seats),
    table.state === "playing" ? t.lobby.playing : game.describeRules(table.rules)[0],
  ];
  return (
    <li class="table-row panel">
      <span class={`game-mark night ${game.id}`} aria-hidden="true">
        {game.mark}
      </span>
      <div>
        <b>
          <Name>{table.name || table.code}</Name>
        </b>
        <p class="help">{facts.join(" · ")}</p>
      </div>
      {table.locked ? (
        <span class="chip">{t.lobby.locked}</span>
      ) : (
        <a
          class={classes("button", isOpen && "primary")}
          href={links.table(table.code, isOpen ? {} : { as: "watch" })}
        >
          {table.hasPassword && <Icon name="lock" />}
          {isOpen ? t.lobby.sit : t.lobby.watch}
          {table.hasPassword && <span class="unseen">{t.lobby.needsPassword}</span>}
        </a>
      )}
    </li>
  );
}

export function OpenTables() {
  const [pages, setPages] = useState(1);
  // More pages are polled less often, so that the rate of requests stays the same.
  const ticks = useVisibleTicks(POLL_MS * pages);
  const { value, error } = useLoaded(() => loadTables(pages), `${pages}/${ticks}`);
  return (
    <section class="stack">
      <h2 class="section-title">{t.lobby.openTables}</h2>
      {!!error && <p class="help error">{t.lobby.unreachable}</p>}
      {value?.tables.length === 0 && <p class="empty">{t.lobby.noTables}</p>}
      {!!value?.tables.length && (
        <ul class="table-rows">
          {value.tables.map((table) => (
            <TableRow key={table.code} table={table} />
          ))}
        </ul>
      )}
      {value?.hasMore && <Button onClick={() => setPages(pages + 1)}>{t.common.more}</Button>}
    </section>
  );
}
