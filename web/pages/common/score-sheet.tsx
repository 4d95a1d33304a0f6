// A column for each line of the ledger, and a row for each hand.
import { useState } from "preact/hooks";
import { api } from "../../platform/api/http";
import type { FinishedHand, Person, Standing } from "../../platform/api/types";
import { links } from "../../platform/router";
import { errorText, t } from "../../text";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useLoaded } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { isMe } from "./me";
import { loadPages } from "./paging";

const scoreIn = ({ players, scores }: FinishedHand, { id }: Person) =>
  scores[players.findIndex((player) => player?.id === id)];

interface Props {
  id: string;
  /** How many are finished. */
  hands: number;
  standings: Standing[];
  /** Replays then open in another tab, since the viewer may be playing. */
  isLive?: boolean;
}

export function ScoreSheet({ id, hands: played, standings: columns, isLive }: Props) {
  const [pages, setPages] = useState(1);
  const load = () => loadPages(pages, (cursor) => api.match(id, cursor));
  const { value, error } = useLoaded(load, `${pages}/${played}`);
  if (!value) return <p class="empty">{error ? errorText(error) : t.common.loading}</p>;

  const hands = value.pages.flatMap((page) => page.hands);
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
                  <Points value={score} digits={Infinity} />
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
                    target={isLive ? "_blank" : undefined}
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
                    <td key={line.id}>
                      {score === undefined ? "–" : <Points value={score} digits={Infinity} />}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {hands.length === 0 && <p class="help">{t.table.handsGone}</p>}
      {!!error && <p class="help error">{errorText(error)}</p>}
      {value.hasMore && <Button onClick={() => setPages(pages + 1)}>{t.common.more}</Button>}
    </>
  );
}
