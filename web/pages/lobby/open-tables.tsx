import { useEffect, useState } from "preact/hooks";
import { findGame } from "../../games/list";
import { api } from "../../platform/api/http";
import type { TableSummary } from "../../platform/api/types";
import { links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useLoaded } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Name } from "../../ui/name";

const POLL_MS = 4000;

async function loadPages(count: number) {
  let { tables, next } = await api.tables(null);
  for (let page = 1; page < count && next; page++) {
    const more = await api.tables(next);
    tables = [...tables, ...more.tables];
    next = more.next;
  }
  // Tables where someone can be joined come first; among equals the server's order stays.
  const isInviting = (table: TableSummary) => table.people > 0 && table.seated < table.seats;
  tables.sort((a, b) => Number(isInviting(b)) - Number(isInviting(a)));
  return { tables, hasMore: next !== null };
}

/** A count that goes up every `ms` while the page is visible, and when it becomes so. */
function useVisibleTicks(ms: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const tick = () => document.hidden || setTicks((count) => count + 1);
    const timer = setInterval(tick, ms);
    document.addEventListener("visibilitychange", tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", tick);
    };
  }, [ms]);
  return ticks;
}

function TableRow({ table }: { table: TableSummary }) {
  const game = findGame(table.game);
  if (!game) return null;
  const hasRoom = table.seated < table.seats;
  const facts = [
    game.text.name,
    t.lobby.seated(table.seated, table.seats),
    table.state === "playing" ? t.lobby.playing : game.describeRules(table.rules)[0],
  ];
  return (
    <li class="table-row panel">
      <span class={`game-mark night ${game.id}`} aria-hidden="true">
        {game.mark}
      </span>
      <div>
        <b>
          <Name>{table.name}</Name>
        </b>
        <p class="help">{facts.join(" · ")}</p>
      </div>
      {table.locked ? (
        <span class="chip">{t.lobby.locked}</span>
      ) : (
        <a
          class={classes("button", hasRoom && "primary")}
          href={links.table(table.code, hasRoom ? {} : { as: "watch" })}
        >
          {table.hasPassword && <Icon name="lock" />}
          {hasRoom ? t.lobby.sit : t.lobby.watch}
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
  const { value, error } = useLoaded(() => loadPages(pages), `${pages}/${ticks}`);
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
