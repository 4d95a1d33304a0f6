import { CardRow } from "../../cards/card-view";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { Role } from "./role";
import { springName, text } from "./text";
import type { Props } from "./types";

/** How the multiplier came about. */
function factorsOf({ view, rules }: Props): string[] {
  const { bid, robs, bombs, open, spring } = view.factors;
  const factors: [string | undefined, number][] = [
    [text.bid, bid],
    [text.moves.rob, 2 ** robs],
    [text.moves.open, open ? 2 : 1],
    [text.kinds.bomb, 2 ** bombs],
    [springName(view), spring ? 2 : 1],
  ];
  const capped = rules.cap !== null && view.result?.multipliers.includes(rules.cap);
  return [
    `${t.common.base} ${rules.base}`,
    ...factors.filter(([, factor]) => factor > 1).map(([name, factor]) => `${name} ×${factor}`),
    ...(view.seats.some(({ doubled }) => doubled) ? [text.moves.double ?? ""] : []),
    ...(capped ? [`${text.cap} ×${rules.cap}`] : []),
  ];
}

export function Result(props: Props) {
  const { view, players, bottom, controls } = props;
  const { result } = view;
  if (!result) return null;
  if (!result.winner) return <h2 class="passed-out">{text.passedOut}</h2>;
  const lost = controls && (result.scores[bottom] ?? 0) < 0;
  const multipliers = new Set(result.multipliers.filter((multiplier) => multiplier !== null));
  return (
    <section class={classes("hand-result", lost && "lost")}>
      <h2>{text.winners[result.winner]}</h2>
      <ul class="chips">
        {factorsOf(props).map((factor) => (
          <li class="chip" key={factor}>
            {factor}
          </li>
        ))}
        <li class="chip good">
          {text.multiplier} ×{[...multipliers].join(" / ×")}
        </li>
      </ul>
      <table>
        <thead>
          <tr class="help">
            <td />
            <th scope="col">{t.table.thisHand}</th>
            <th scope="col">{t.table.total}</th>
          </tr>
        </thead>
        <tbody>
          {view.seats.map(({ shown }, seat) => (
            <tr key={seat} class={classes(controls && seat === bottom && "own")}>
              <th scope="row">
                <div class="who">
                  <Role view={view} seat={seat} />
                  {players[seat] && <Who person={players[seat]} />}
                </div>
                {shown?.length ? (
                  <CardRow cards={[...shown].reverse()} />
                ) : (
                  <span class="help">{text.wentOut}</span>
                )}
              </th>
              <td>
                <Points value={result.scores[seat] ?? 0} />
              </td>
              <td>{players[seat] && <Points value={players[seat]?.score ?? 0} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
