// The way back to each table that the server says is ours, whichever device we left it on.
import { useState } from "preact/hooks";
import { gameTitle } from "../../games/list";
import { api } from "../../platform/api/http";
import type { OwnTable } from "../../platform/api/types";
import { links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useLoaded } from "../../ui/hooks";
import { POLL_MS, useVisibleTicks } from "../common/polling";

const SHOWN_AT_FIRST = 2;

function WayBack({ table }: { table: OwnTable }) {
  const facts = [gameTitle(table), table.code, table.state === "playing" && t.lobby.playing];
  const name = table.name || table.code;
  return (
    <li class="way-back panel">
      <div>
        <p>{table.youSit ? t.lobby.resume(name) : t.lobby.stillYours(name)}</p>
        <p class="help">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <a class={classes("button", table.youSit && "primary")} href={links.table(table.code)}>
        {t.lobby.resumeAction}
      </a>
    </li>
  );
}

export function OwnTables() {
  const { value } = useLoaded(api.ownTables, useVisibleTicks(POLL_MS));
  const [showsAll, setShowsAll] = useState(false);
  // A quick table has an owner too, but nobody thinks of one that they have left as theirs.
  const tables = (value?.tables ?? [])
    .filter(({ youSit, quick }) => youSit || !quick)
    .sort((a, b) => Number(b.youSit) - Number(a.youSit));
  if (tables.length === 0) return null;
  const shown = showsAll ? tables : tables.slice(0, SHOWN_AT_FIRST);
  return (
    <section class="own-tables" aria-label={t.lobby.ownTables}>
      <ul class="table-rows">
        {shown.map((table) => (
          <WayBack key={table.code} table={table} />
        ))}
      </ul>
      {shown.length < tables.length && (
        <Button class="plain" onClick={() => setShowsAll(true)}>
          {t.lobby.allOwnTables(tables.length)}
        </Button>
      )}
    </section>
  );
}
