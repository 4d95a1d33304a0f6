import { CardRow } from "../../cards/card-view";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { asHeld } from "./plays";
import { type Cause, reckon } from "./reckoning";
import { Role } from "./role";
import { springName, text } from "./text";
import type { Props } from "./types";

function Reckoning({ view, rules, players }: Props) {
  const names: Record<Cause, string | undefined> = {
    bid: text.bid,
    rob: text.moves.rob,
    open: text.moves.open,
    bomb: text.kinds.bomb,
    rocket: text.kinds.rocket,
    spring: springName(view),
    farmerDouble: text.moves.double,
    landlordDouble: rules.doubling === "together" ? text.landlordDouble : text.moves.redouble,
    above: "",
  };
  const lines = reckon(view, rules);
  return (
    <>
      {lines.map(({ seats, factors, product, multiplier }, index) => (
        <ul class="chips" key={index}>
          {index > 0 &&
            seats.map((seat) => (
              <li key={seat} class="help">
                {players[seat] && <Who person={players[seat]} />}
              </li>
            ))}
          {factors.map(([cause, factor]) => (
            <li class="chip" key={cause}>
              {names[cause]} ×{factor}
            </li>
          ))}
          <li class={classes("chip", multiplier === product && "good")}>
            {factors.length > 0 ? "=" : text.multiplier} ×{product}
          </li>
          {multiplier < product && <li class="chip good">{text.cappedAt(multiplier)}</li>}
        </ul>
      ))}
    </>
  );
}

export function Result(props: Props) {
  const { view, players, bottom, controls } = props;
  const { result } = view;
  if (!result) return null;
  if (!result.winner) return <h2 class="passed-out">{text.passedOut}</h2>;
  const lost = controls && (result.scores[bottom] ?? 0) < 0;
  return (
    <section class={classes("hand-result", lost && "lost")}>
      <h2>{text.winners[result.winner]}</h2>
      {!!view.letOff && <p class="let-off help">{text.letOff(view.letOff)}</p>}
      <Reckoning {...props} />
      <table>
        <thead>
          <tr class="help">
            <td>
              {t.common.base} {props.rules.base}
            </td>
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
                  <CardRow {...asHeld(shown, view.wild)} />
                ) : (
                  <span class="help">{text.wentOut}</span>
                )}
              </th>
              <td>
                <Points value={result.scores[seat] ?? 0} digits={5} />
              </td>
              <td>{players[seat] && <Points value={players[seat]?.score ?? 0} digits={5} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {view.aside && (
        <p class="set-aside help">
          {text.aside}
          <CardRow {...asHeld(view.aside)} />
        </p>
      )}
    </section>
  );
}
