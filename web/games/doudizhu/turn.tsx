// The buttons above the hand, for as long as one turn lasts.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Actions } from "../../board/actions";
import { Clock } from "../../board/clock";
import type { Controls } from "../../board/game";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { useShortcuts, useTask, useTimeout } from "../../ui/hooks";
import { showToast } from "../../ui/toasts";
import { nameOf } from "./held";
import { isPlay, legalName, pickFor, playAs } from "./plays";
import { ReadingChoice, useReadings } from "./readings";
import { autoPass } from "./settings";
import { kindName, moveName, text } from "./text";
import type { DoudizhuView } from "./types";

const AUTO_PASS_MS = 600;

interface Props {
  view: DoudizhuView;
  controls: Controls;
  legal: string[];
  deadline: number | null;
  /** By their tags, as are the selected cards. */
  hand: string[];
  selected: string[];
  onSelect(cards: string[]): void;
}

function Bidding({ view, controls, legal, deadline }: Props) {
  const offers = legal.filter((move) => move !== "pass");
  const name = (move: string) => moveName(move, view.phase, legal.includes("rob"));
  useShortcuts((key) => {
    if (key === "p") controls.act("pass");
    return key === "p";
  });
  return (
    <Actions>
      <Button onClick={() => controls.act("pass")}>{name("pass")}</Button>
      <Clock deadline={deadline} own />
      {offers.map((move) => (
        <Button primary key={move} onClick={() => controls.act(move)}>
          {name(move)}
        </Button>
      ))}
    </Actions>
  );
}

function NothingToPlay({ controls, deadline }: Props) {
  const pass = () => controls.act("pass");
  useTimeout(pass, autoPass.value ? AUTO_PASS_MS : null, null);
  useShortcuts((key) => {
    if (key === "p") pass();
    return key === "p";
  });
  return (
    <Actions>
      <Clock deadline={deadline} own />
      <Button primary onClick={pass}>
        {text.cannotBeat}
      </Button>
    </Actions>
  );
}

/** For a selection that has no reading. */
function whyNot({ view, legal, selected }: Props): string {
  if (selected.length === 0) return text.pickCards;
  const kind = legal.includes("pass") && kindName(view);
  return kind ? text.doesNotBeat(kind) : text.notAPlay;
}

function Playing(props: Props) {
  const { view, controls, legal, deadline, hand, selected, onSelect } = props;
  const hints = useRef<string[] | null>(null);
  const run = useTask();
  const cards = selected.map(nameOf);
  const wild = view.wild ?? [];
  const { known, ask } = useReadings(controls, legal, cards, wild);
  const problem = known?.length === 0 && whyNot(props);
  const mayPass = legal.includes("pass");
  // The choice is about these cards, and goes when others are raised.
  const subject = legalName(cards);
  const latestSubject = useRef(subject);
  latestSubject.current = subject;
  const [isChoosing, setChoosing] = useState(false);
  useLayoutEffect(() => setChoosing(false), [subject]);

  const playReading = (reading: string) => controls.act(playAs(cards, reading));
  const playOneOf = ([first, second]: string[]) => {
    if (latestSubject.current !== subject) return;
    if (!first) showToast(whyNot(props));
    else if (second) setChoosing(true);
    else playReading(first);
  };
  const play = () => (known ? playOneOf(known) : run(() => ask().then(playOneOf)));
  const pass = () => {
    onSelect([]);
    controls.act("pass");
  };
  const hint = () =>
    run(async () => {
      hints.current ??= (await controls.hints()).filter(isPlay);
      const move = hints.current.shift() ?? "";
      hints.current.push(move);
      onSelect(pickFor(move, hand) ?? []);
    });
  useShortcuts((key, target) => {
    // Enter on any other button stays that button's.
    if (key === "enter" && !target.closest("a, button:not(.held)")) void play();
    else if (key === "h") void hint();
    else if (key === "p" && mayPass) pass();
    else return false;
    return true;
  });

  return (
    <Actions>
      {mayPass && <Button onClick={pass}>{text.pass}</Button>}
      {legal.includes("open") && (
        <Button onClick={() => controls.act("open")}>{text.moves.open}</Button>
      )}
      <Clock deadline={deadline} own />
      <Button data-repeats onClick={hint}>
        {t.table.hint}
      </Button>
      <Button primary aria-disabled={!!problem} onClick={play}>
        {text.play}
      </Button>
      <p class="why-not" role="status">
        {selected.length > 0 && problem}
      </p>
      {isChoosing && known && (
        <ReadingChoice
          cards={cards}
          readings={known}
          wild={wild}
          onPick={playReading}
          onClose={() => setChoosing(false)}
        />
      )}
    </Actions>
  );
}

export function Turn(props: Props) {
  if (props.view.phase !== "playing") return <Bidding {...props} />;
  return props.legal.some(isPlay) ? <Playing {...props} /> : <NothingToPlay {...props} />;
}
