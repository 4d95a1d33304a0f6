// Everyone's running total. A few lines are followed in colour; the rest are a pale crowd behind.
import { useState } from "preact/hooks";
import type { RunningTotals } from "../../platform/api/clubs";
import { dateTime, signed } from "../../text";
import { Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { Slider } from "../../ui/slider";
import { text } from "./text";

/** As many as club.css has colours and dashes for. */
export const FOLLOWED_MAX = 4;

/** Round values that span `low` to `high` in at most five steps, zero among them. */
function gridOf(low: number, high: number): number[] {
  const rough = Math.max(high - low, 4) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.max(Math.ceil(high / step), 1)];
  return Array.from({ length: last - first + 1 }, (_, i) => (last - i) * step);
}

interface Props {
  totals: RunningTotals;
  /** By colour, the ID whose line has it. */
  followed: (string | undefined)[];
}

export function Chart({ totals: { times, members }, followed }: Props) {
  const [cursor, setCursor] = useState(Infinity);
  // Times are evenly spaced, or a week without play would flatten the evenings. All start at zero.
  const last = times.length;
  const at = Math.min(cursor, last);
  const lines = members.map((member) => ({ member, values: [0, ...member.totals] }));
  const extremes = lines.flatMap(({ values }) => [Math.min(...values), Math.max(...values)]);
  const grid = gridOf(Math.min(0, ...extremes), Math.max(0, ...extremes));
  const [top = 1, bottom = 0] = [grid[0], grid[grid.length - 1]];
  const x = (step: number) => (100 * step) / last;
  const y = (value: number) => (100 * (top - value)) / (top - bottom);
  const path = (values: number[]) =>
    `M${values.map((value, step) => `${x(step).toFixed(2)} ${y(value).toFixed(2)}`).join("L")}`;
  const coloured = followed.flatMap((id, colour) => {
    const line = lines.find(({ member }) => member.id === id);
    return line ? { ...line, ink: `ink-${colour}`, value: line.values[at] ?? 0 } : [];
  });
  const when = at === 0 ? text.standings.start : dateTime(times[at - 1] ?? 0);

  return (
    <figure class="chart panel">
      <figcaption>
        <b>{text.standings.chart}</b>
        <span class="help">{when}</span>
      </figcaption>
      <div class="chart-frame">
        <div class="chart-scale help" aria-hidden="true">
          {grid.map((value) => (
            <span key={value}>{signed(value, 5)}</span>
          ))}
        </div>
        <div class="plot">
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            {grid.map((value) => (
              <path key={value} class={value === 0 ? "zero" : "rule"} d={`M0 ${y(value)}H100`} />
            ))}
            <path class="crowd" d={lines.map(({ values }) => path(values)).join("")} />
            {at < last && <path class="zero" d={`M${x(at)} 0V100`} />}
            {coloured.map(({ ink, values }) => (
              <path key={ink} class={`followed ${ink}`} d={path(values)} />
            ))}
          </svg>
          {coloured.map(({ ink, value }) => (
            <i key={ink} class={ink} style={{ left: `${x(at)}%`, top: `${y(value)}%` }} />
          ))}
          <Slider
            value={at}
            max={last}
            label={text.standings.chart}
            valueText={when}
            onChange={(step) => setCursor(step < last ? step : Infinity)}
          />
        </div>
      </div>
      <ul class="legend">
        {coloured.map(({ ink, member, value }) => (
          <li key={ink}>
            <span class={`swatch ${ink}`} />
            <Who person={member} />
            <Points value={value} digits={5} />
          </li>
        ))}
      </ul>
    </figure>
  );
}
