// Who is ahead, beside the chart. A tap on a row follows that member's line.
import { useState } from "preact/hooks";
import type { ClubStanding, RunningTotals } from "../../platform/api/clubs";
import { Avatar } from "../../ui/avatar";
import { classes } from "../../ui/classes";
import { Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { isMe } from "../common/me";
import { Chart, FOLLOWED_MAX } from "./chart";
import { text } from "./text";

/** The lines that are followed, the longest followed first. Each keeps its colour. */
type Picks = { id: string; colour: number }[];

const COLOURS = Array.from({ length: FOLLOWED_MAX }, (_, colour) => colour);

function toggled(picks: Picks, id: string): Picks {
  if (picks.some((pick) => pick.id === id)) return picks.filter((pick) => pick.id !== id);
  const kept = picks.slice(1 - FOLLOWED_MAX);
  const colour = COLOURS.find((free) => kept.every((pick) => pick.colour !== free)) ?? 0;
  return [...kept, { id, colour }];
}

/** The leaders and the viewer, who is the last to make way. */
function firstPicks(standings: ClubStanding[]): Picks {
  const leaders = standings.filter((line) => !isMe(line)).slice(0, 2);
  const shown = [...leaders.reverse(), ...standings.filter(isMe)];
  return shown.map(({ id }, i) => ({ id, colour: shown.length - 1 - i }));
}

interface Props {
  standings: ClubStanding[];
  totals: RunningTotals;
}

export function Ranking({ standings, totals }: Props) {
  const [chosen, choose] = useState<Picks | null>(null);
  const picks = chosen ?? firstPicks(standings);
  const followed = COLOURS.map((colour) => picks.find((pick) => pick.colour === colour)?.id);
  return (
    <div class="ranking">
      {totals.times.length > 0 && <Chart totals={totals} followed={followed} />}
      <div>
        <p class="help">{text.standings.chartHelp}</p>
        <ol class="ranks">
          {standings.map((line) => {
            const colour = followed.indexOf(line.id);
            const place = standings.findIndex(({ points }) => points === line.points) + 1;
            return (
              <li key={line.id}>
                <button
                  type="button"
                  class={classes("rank", isMe(line) && "own")}
                  aria-pressed={colour >= 0}
                  onClick={() => choose(toggled(picks, line.id))}
                >
                  <span class={classes("place", place <= 3 && `medal-${place}`)}>{place}</span>
                  <Avatar {...line} />
                  <span class="rank-name">
                    <Who person={line} />
                    <span class="help">{text.standings.record(line.wins, line.hands)}</span>
                  </span>
                  <span class="rank-points">
                    <Points value={line.points} />
                    {colour >= 0 && <span class={`swatch ink-${colour}`} />}
                  </span>
                </button>
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}
