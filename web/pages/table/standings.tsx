import type { Standing } from "../../platform/api/types";
import { t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { classes } from "../../ui/classes";
import { Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { isMe } from "../common/me";
import { rankedOf, seatOf } from "./seats";
import type { TableProps } from "./table-props";

function verdictOf({ session }: TableProps, ranked: Standing[]): string {
  const best = ranked[0]?.score ?? 0;
  if (best <= 0) return t.table.draw;
  const leaders = ranked.filter(({ score }) => score === best);
  if (leaders.some(isMe)) return leaders.length > 1 ? t.table.youShareWin : t.table.youWon;
  return t.table.winners(leaders.map((leader) => session.names.value.of(leader)));
}

/** The match's ledger: everyone who was dealt in, whether they are still here or not. */
export function Standings(props: TableProps) {
  const { session, table } = props;
  const ranked = rankedOf(table);
  const isOver = table.state === "waiting";
  const dealt = session.hand.value?.dealt ?? [];
  const allDealt = ranked.every(({ id }) => dealt.some((player) => player?.id === id));
  return (
    <section class={classes("standings", allDealt && "all-dealt")}>
      <p class="help">
        {isOver ? t.table.matchOver : t.table.played(table.handsPlayed, table.hands)}
      </p>
      <h2>{isOver ? verdictOf(props, ranked) : t.table.soFar}</h2>
      <ol class={classes(ranked.length > 4 && "crowded")}>
        {ranked.map((line) => {
          const seat = seatOf(table, line);
          return (
            <li key={line.id} class={classes(isMe(line) && "own")}>
              <span class="place">{ranked.findIndex(({ score }) => score === line.score) + 1}</span>
              <Avatar {...line} />
              <span class="standing-name">
                <Who person={line} />
                {!seat && <span class="chip">{t.table.left}</span>}
                {isOver && seat?.ready && !seat.bot && (
                  <span class="chip good">{t.room.isReady}</span>
                )}
              </span>
              <Points value={line.score} />
            </li>
          );
        })}
      </ol>
    </section>
  );
}
