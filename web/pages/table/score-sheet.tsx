import { api } from "../../platform/api/http";
import type { FinishedHand, TableView } from "../../platform/api/types";
import { links } from "../../platform/router";
import { errorText, t } from "../../text";
import { useLoaded } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Name } from "../../ui/name";
import { Points } from "../../ui/points";

interface Column {
  seat: number;
  name: string;
}

/** One for each name in each seat, since a seat can change hands during a match. */
function columnsOf(hands: FinishedHand[]): Column[] {
  const columns = new Map<string, Column>();
  for (const { players } of hands) {
    for (const [seat, player] of players.entries()) {
      if (player) columns.set(`${seat} ${player.name}`, { seat, name: player.name });
    }
  }
  return [...columns.values()].sort((a, b) => a.seat - b.seat);
}

const scoreIn = (hand: FinishedHand, { seat, name }: Column) =>
  hand.players[seat]?.name === name ? (hand.scores[seat] ?? 0) : null;

export function ScoreSheet({ table: { matchId, handsPlayed, state } }: { table: TableView }) {
  const load = async () => (matchId ? (await api.match(matchId)).hands : []);
  const { value: hands, error } = useLoaded(load, `${matchId}/${handsPlayed}`);
  if (!matchId || handsPlayed === 0) return <p class="empty">{t.table.noHands}</p>;
  if (!hands) return <p class="empty">{error ? errorText(error) : t.common.loading}</p>;

  const columns = columnsOf(hands);
  const total = (column: Column) =>
    hands.reduce((sum, hand) => sum + (scoreIn(hand, column) ?? 0), 0);
  return (
    <div class="sideways">
      <table class="score-sheet">
        <thead>
          <tr>
            <th scope="col">{t.table.hand}</th>
            {columns.map(({ seat, name }) => (
              <th scope="col" key={seat + name}>
                <Name>{name}</Name>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {hands.map((hand, i) => (
            <tr key={hand.id}>
              <th scope="row">
                <a
                  href={links.hand(hand.id)}
                  target={state === "playing" ? "_blank" : undefined}
                  rel="noreferrer"
                  aria-label={t.history.replayOf(i + 1)}
                >
                  {i + 1}
                  <Icon name="play" />
                </a>
              </th>
              {columns.map((column) => {
                const score = scoreIn(hand, column);
                return (
                  <td key={column.seat + column.name}>
                    {score === null ? "–" : <Points value={score} />}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{t.table.total}</th>
            {columns.map((column) => (
              <td key={column.seat + column.name}>
                <Points value={total(column)} />
              </td>
            ))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
