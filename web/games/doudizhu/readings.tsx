// What the raised cards can be played as, and the player's choice where there are several ways.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Controls } from "../../board/game";
import { CardRow } from "../../cards/card-view";
import { t } from "../../text";
import { useTimeout } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { asLaid, isWild, legalName, playAs } from "./plays";
import { text } from "./text";

/** The server is asked once the player has paused, not for each card of a quick run of taps. */
const PAUSE_MS = 200;

/** `known` is undefined until the server has said. Answers hold for the one turn. */
export function useReadings(controls: Controls, legal: string[], cards: string[], wild: string[]) {
  const [answers, setAnswers] = useState<Record<string, string[]>>({});
  const name = legalName(cards);
  const listed = legal.filter((move) => move === name);
  // Only with wild ranks does `legal` leave plays out.
  const isPlain = !cards.some((card) => isWild(card, wild));
  const isSettled = wild.length === 0 || cards.length === 0 || (isPlain && listed.length > 0);
  const known = isSettled ? listed : answers[name];
  const ask = async () => {
    const readings = await controls.readings(cards);
    setAnswers((others) => ({ ...others, [name]: readings }));
    return readings;
  };
  // If this fails, Play asks again and says what went wrong.
  useTimeout(() => ask().catch(() => {}), known ? null : PAUSE_MS, name);
  return { known, ask };
}

interface Props {
  cards: string[];
  readings: string[];
  wild: string[];
  onPick(reading: string): void;
  onClose(): void;
}

export function ReadingChoice({ cards, readings, wild, onPick, onClose }: Props) {
  const panel = useRef<HTMLFieldSetElement>(null);
  // On the panel and not on a reading, so that a second Enter chooses nothing.
  useLayoutEffect(() => panel.current?.focus(), []);
  return (
    <fieldset ref={panel} class="readings" tabIndex={-1} aria-label={text.whichReading}>
      <p>{text.whichReading}</p>
      <div>
        {readings.map((reading) => (
          <button type="button" key={reading} onClick={() => onPick(reading)}>
            <CardRow {...asLaid(playAs(cards, reading), wild)} />
          </button>
        ))}
      </div>
      <IconButton icon="close" label={t.common.close} onClick={onClose} />
    </fieldset>
  );
}
