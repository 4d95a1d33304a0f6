import { Clock } from "../../board/clock";
import { useMoves } from "../../board/news";
import { PlayerTag } from "../../board/player-tag";
import { useRoom } from "../../board/stage";
import { CardRow } from "../../cards/card-view";
import { language } from "../../text";
import { classes } from "../../ui/classes";
import { Points } from "../../ui/points";
import { say } from "../../ui/speech";
import { callOf } from "./calls";
import { OpenHand } from "./hands";
import { OwnHand } from "./own-hand";
import { ringOf, type Spot } from "./ring";
import { useLot, useReveal } from "./suspense";
import { text } from "./text";
import type { NiuniuView, Props } from "./types";

const SPARKS = [0, 1, 2, 3, 4, 5];

/** The view, as far as the board has let it on. */
interface Scene extends Props {
  /** Where the lot's light stands. */
  light: number | null;
  opened: number[];
  settled: boolean;
}

type SeatProps = Scene & { seat: number };

const isStaking = ({ phase }: NiuniuView) => phase === "bidding" || phase === "betting";

const at = ({ x, y }: Spot) => ({ left: `${x}em`, top: `${y}em` });

function SeatTag({ view, players, light, settled, seat }: SeatProps) {
  const player = players[seat];
  const banks = seat === view.banker && light === null;
  // The table's total already has this hand in it, and would give the ending away.
  const pending = settled ? 0 : (view.result?.scores[seat] ?? 0);
  const score = player?.score === undefined ? undefined : player.score - pending;
  return (
    <PlayerTag
      player={player && { ...player, score }}
      active={light === null ? banks : light === seat}
      badge={banks && <span class="seal banker">{text.bankerSeal}</span>}
    />
  );
}

/** A seat's bid while the bank is open, and afterwards what it stands to win or lose by. */
function Stake({ view, light, seat }: SeatProps) {
  const { bid = null, bet = null } = view.seats[seat] ?? {};
  const call = (words: string, declined = false) => (
    <span key={words} class={classes("call", declined && "declined")}>
      {words}
    </span>
  );
  if (!isStaking(view) && view.banker !== null && view.seats[seat]) {
    return call(`×${bet ?? view.bid}`);
  }
  if (bet !== null) return call(text.bet(bet));
  if (view.phase === "bidding" || light !== null) {
    return bid === null ? null : call(bid > 0 ? text.bid(bid) : text.noBid, bid === 0);
  }
  return seat === view.banker ? call(`${text.bankerSeal} ×${view.bid}`) : null;
}

function SeatCards({ view, rules, opened, seat }: SeatProps) {
  const state = view.seats[seat];
  if (!state) return <span class="chip">{text.sittingOut}</span>;
  if (state.shown && opened.includes(seat)) return <OpenHand hand={state.shown} />;
  const awaitsFifth = rules.banker === "open_bid" && isStaking(view);
  return (
    <div class="open-five">
      <CardRow cards={Array(awaitsFifth ? 4 : 5).fill(null)} />
      {state.shown && <b class="class-label none">{text.shown}</b>}
    </div>
  );
}

function Change({ view, settled, seat }: SeatProps) {
  if (!settled || !view.seats[seat]) return null;
  return (
    <span class="change">
      <Points value={view.result?.scores[seat] ?? 0} digits={5} />
    </span>
  );
}

function headline({ view, light, settled, controls, bottom }: Scene): string | undefined {
  if (light !== null) return text.drawing;
  if (view.result) return settled ? sweepOf(view) : undefined;
  if (!controls || !view.seats[bottom] || view.movers.includes(bottom)) {
    return text.phases[view.phase];
  }
  return view.phase === "betting" && view.banker === bottom ? text.youBank : text.waiting;
}

function sweepOf({ result, banker, seats }: NiuniuView): string | undefined {
  const scores = result?.scores.filter((_, seat) => seats[seat] && seat !== banker) ?? [];
  if (banker === null || scores.length < 2) return undefined;
  if (scores.every((score) => score < 0)) return text.sweep;
  return scores.every((score) => score > 0) ? text.payAll : undefined;
}

/** Points fly from the losers to the banker, and then from the banker to the winners. */
function FlyingPoints({ view, spotOf }: { view: NiuniuView; spotOf(seat: number): Spot }) {
  const scores = view.result?.scores ?? [];
  const hub = view.banker ?? scores.indexOf(Math.max(...scores));
  const flights = scores.flatMap((score, seat) => {
    if (seat === hub || score === 0) return [];
    const [from, to] = score < 0 ? [spotOf(seat), spotOf(hub)] : [spotOf(hub), spotOf(seat)];
    return SPARKS.map((spark) => (
      <i
        key={`${seat} ${spark}`}
        style={{
          ...at(from),
          "--to": `translate(${to.x - from.x}em, ${to.y - from.y}em)`,
          animationDelay: `${spark * 50 + (score > 0 ? 650 : 0)}ms`,
        }}
      />
    ));
  });
  return <div class="flying-points">{flights}</div>;
}

export function Board(props: Props) {
  const { view, players, bottom, controls, deadline, isReplay } = props;
  const light = useLot(view, isReplay);
  const opened = useReveal(view, controls ? bottom : null, isReplay);
  const settled = !!view.result && view.seats.every((one, seat) => !one || opened.includes(seat));
  const scene = { ...props, light, opened, settled };
  useMoves(view, (before) => {
    const isBlind = props.rules.banker === "blind_bid";
    const call = before && callOf(view.last?.move ?? "", isBlind, language.peek());
    if (call) say(call);
  });

  const others = view.seats
    .map((_, i) => (bottom + i) % view.seats.length)
    .filter((seat) => seat !== bottom && (view.seats[seat] || players[seat]));
  const ring = ringOf(others.length, useRoom());
  const spotOf = (seat: number) => ring.spots[others.indexOf(seat)] ?? ring.own;
  const own = view.seats[bottom];
  const words = headline(scene);

  return (
    <div class="board" data-phase={view.phase}>
      <div class="oval" />
      <div class={classes("middle", settled && "settled")} style={at(ring.middle)}>
        <Clock deadline={deadline} own={!!controls?.prompt} />
        {words && <p key={words}>{words}</p>}
      </div>
      {others.map((seat) => (
        <div key={seat} class="spot" style={at(spotOf(seat))}>
          <div
            class={classes("ring-seat", opened.includes(seat) && "opened", settled && "settled")}
            style={{ fontSize: `${ring.scale}em` }}
          >
            <SeatTag {...scene} seat={seat} />
            <SeatCards {...scene} seat={seat} />
            {settled ? <Change {...scene} seat={seat} /> : <Stake {...scene} seat={seat} />}
          </div>
        </div>
      ))}
      <div class="own-area">
        <Change {...scene} seat={bottom} />
        {own && controls && !own.shown && <OwnHand view={view} controls={controls} />}
        {own && (!controls || own.shown) && <SeatCards {...scene} seat={bottom} />}
      </div>
      <div class="own-tag">
        <SeatTag {...scene} seat={bottom} />
        <Stake {...scene} seat={bottom} />
      </div>
      {settled && <FlyingPoints view={view} spotOf={spotOf} />}
    </div>
  );
}
