// A column for each line of the ledger, and a row for each hand.
import { useState } from "preact/hooks";
import { api } from "../../platform/api/http";
import type { FinishedHand, Person, TableView } from "../../platform/api/types";
import { links } from "../../platform/router";
import { errorText, t } from "../../text";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useLoaded } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { isMe } from "../shared/me";
import { loadPages } from "../shared/paging";
import { rankedOf } from "./seats";

const scoreIn = ({ players, scores }: FinishedHand, { id }: Person) =>
  scores[players.findIndex((player) => player?.id === id)];

function Sheet({ table, matchId }: { table: TableView; matchId: string }) {
  const [pages, setPages] = useState(1);
  const load = () => loadPages(pages, (cursor) => api.match(matchId, cursor));
  const { value, error } = useLoaded(load, `${pages}/${table.handsPlayed}`);
  if (!value) return <p class="empty">{error ? errorText(error) : t.common.loading}</p>;

  const hands = value.pages.flatMap((page) => page.hands);
  const columns = rankedOf(table);
  return (
    <>
      <div class="sideways">
        <table class="score-sheet">
          <thead>
            <tr>
              <th scope="col">{t.table.hand}</th>
              {columns.map((line) => (
                <th scope="col" key={line.id} class={classes(isMe(line) && "own")}>
                  <Who person={line} />
                </th>
              ))}
            </tr>
            <tr class="totals">
              <th scope="row">{t.table.total}</th>
              {columns.map(({ id, score }) => (
                <td key={id}>
                  <Points value={score} />
                </td>
              ))}
            </tr>
          </thead>
          <tbody>
            {hands.map((hand, i) => (
              <tr key={hand.id}>
                <th scope="row">
                  <a
                    href={links.hand(hand.id)}
                    target={table.state === "playing" ? "_blank" : undefined}
                    rel="noreferrer"
                    aria-label={t.history.replayOf(i + 1)}
                  >
                    {i + 1}
                    <Icon name="play" />
                  </a>
                </th>
                {columns.map((line) => {
                  const score = scoreIn(hand, line);
                  return (
                    <td key={line.id}>{score === undefined ? "–" : <Points value={score} />}</td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {!!error && <p class="help error">{errorText(error)}</p>}
      {value.hasMore && <Button onClick={() => setPages(pages + 1)}>{t.common.more}</Button>}
    </>
  );
}

export function ScoreSheet({ table }: { table: TableView }) {
  if (!table.matchId || table.handsPlayed === 0) return <p class="empty">{t.table.noHands}</p>;
  return <Sheet key={table.matchId} table={table} matchId={table.matchId} />;
}
