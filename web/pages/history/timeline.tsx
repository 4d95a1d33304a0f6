// The slider of a replay. With a review, its track is the graph of the chance to win.
import type { Review } from "../../platform/api/types";
import { percent } from "../../text";
import { Slider } from "../../ui/slider";
import { text } from "./text";

interface Props {
  seq: number;
  last: number;
  review?: Review;
  /** What a screen reader says for this position. */
  caption: string;
  onSeek(seq: number): void;
}

function Graph({ review: { chances, moves }, last }: { review: Review; last: number }) {
  const x = (seq: number) => (100 * seq) / last;
  const y = (seq: number) => 100 - 100 * (chances[seq] ?? 0.5);
  const known = chances.flatMap((chance, seq) => (chance === null ? [] : seq));
  const line = `M${known.map((seq) => `${x(seq)} ${y(seq)}`).join("L")}`;
  const start = x(known[0] ?? 0);
  return (
    <>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="side-above" d={`${line}V0H${start}z`} />
        <path class="side-below" d={`${line}V100H${start}z`} />
        <path class="even" d="M0 50H100" />
        <path class="chance" d={line} />
      </svg>
      {moves
        .filter(({ mistake }) => mistake)
        .map(({ seq }) => (
          <i key={seq} class="mistake" style={{ left: `${x(seq)}%`, top: `${y(seq)}%` }} />
        ))}
    </>
  );
}

/** The graph's legend, with each side's chance at the cursor. */
export function Chances({ sides, chance }: { sides: [string, string]; chance: number }) {
  const rounded = Math.round(chance * 100) / 100;
  return (
    <p class="help chances">
      {text.chance}
      <span>{`${sides[0]} ${percent(rounded)}`}</span>
      <span>{`${sides[1]} ${percent(1 - rounded)}`}</span>
    </p>
  );
}

export function Timeline({ seq, last, review, caption, onSeek }: Props) {
  const hasGraph = review?.chances.some((chance) => chance !== null);
  return (
    <div class={hasGraph ? "timeline graph" : "timeline"}>
      <Slider value={seq} max={last} label={text.position} valueText={caption} onChange={onSeek} />
      <div class="track">
        {review && hasGraph && <Graph review={review} last={last} />}
        <i class="cursor" style={{ left: `${(100 * seq) / last}%` }} />
      </div>
    </div>
  );
}
