// The buttons above the hand, for as long as one turn lasts.
import { useRef } from "preact/hooks";
import { Actions } from "../../board/actions";
import { Clock } from "../../board/clock";
import type { Controls } from "../../board/game";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { useShortcuts, useTask, useTimeout } from "../../ui/hooks";
import { showToast } from "../../ui/toasts";
import { isPlay, legalName, pickFor } from "./plays";
import { autoPass } from "./settings";
import { moveName, text } from "./text";
import type { DoudizhuView } from "./types";

const AUTO_PASS_MS = 600;

interface Props {
  view: DoudizhuView;
  controls: Controls;
  legal: string[];
  deadline: number | null;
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

function whyNot({ view, legal, selected }: Props): string | null {
  if (selected.length === 0) return text.pickCards;
  if (legal.includes(legalName(selected))) return null;
  const kind = legal.includes("pass") && text.kinds[view.toBeat?.kind ?? ""];
  return kind ? text.doesNotBeat(kind) : text.notAPlay;
}

function Playing(props: Props) {
  const { view, controls, legal, deadline, selected, onSelect } = props;
  const hints = useRef<string[] | null>(null);
  const run = useTask();
  const problem = whyNot(props);
  const mayPass = legal.includes("pass");

  const play = () => (problem ? showToast(problem) : controls.act(`play ${selected.join(" ")}`));
  const pass = () => {
    onSelect([]);
    controls.act("pass");
  };
  const hint = () =>
    run(async () => {
      hints.current ??= (await controls.hints()).filter(isPlay);
      const move = hints.current.shift() ?? "";
      hints.current.push(move);
      onSelect(pickFor(move, view.cards) ?? []);
    });
  useShortcuts((key, target) => {
    // Enter on any other button stays that button's.
    if (key === "enter" && !target.closest("a, button:not(.held)")) play();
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
    </Actions>
  );
}

export function Turn(props: Props) {
  if (props.view.phase !== "playing") return <Bidding {...props} />;
  return props.legal.some(isPlay) ? <Playing {...props} /> : <NothingToPlay {...props} />;
}
