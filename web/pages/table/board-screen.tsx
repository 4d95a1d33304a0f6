// A live table: the game's board, with the table's own bar, buttons and results around it.
import { useEffect } from "preact/hooks";
import type { BoardProps, Player } from "../../board/game";
import { Stage } from "../../board/stage";
import { Fan } from "../../cards/card-view";
import { FairBadge } from "../../fair/badge";
import { gameTitle } from "../../games/list";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { IconButton } from "../../ui/icon";
import { Name, Who } from "../../ui/name";
import { showToast } from "../../ui/toasts";
import { ChatButton } from "./chat";
import { useCues } from "./cues";
import { waitingText } from "./held-up";
import { requestLeave } from "./leaving";
import { ResultPanel } from "./result-panel";
import { hasRoom, ownSeat, seatOf } from "./seats";
import type { Hand } from "./session";
import type { TableProps } from "./table-props";

/** Cards lie under whoever was dealt them. A seat without any shows who waits in it. */
function playersOf({ session, table }: TableProps, { dealt }: Hand): (Player | null)[] {
  const isDealt = (id: string) => dealt.some((player) => player?.id === id);
  return table.seats.map((sitter, index) => {
    const person = dealt[index] ?? (sitter && !isDealt(sitter.id) ? sitter : null);
    if (!person) return null;
    const seat = seatOf(table, person);
    const line = table.standings.find(({ id }) => id === person.id);
    return {
      ...person,
      ...line,
      ...seat,
      score: line?.score ?? 0,
      left: seat ? seat.leaving && !seat.online : !person.bot,
      says: session.chat.saidBy(person)?.text,
    };
  });
}

function boardProps(props: TableProps, hand: Hand): BoardProps {
  const { session, table } = props;
  const controls = {
    prompt: ownSeat(table)?.autoPlay ? null : session.prompt.value,
    act: (move: string) => void session.act(move),
    hints: () => session.hub.call<string[]>("Hint"),
    readings: (cards: string[]) => session.hub.call<string[]>("Readings", cards),
  };
  return {
    view: hand.view,
    rules: table.rules,
    players: playersOf(props, hand),
    bottom: hand.own ?? table.you ?? hand.dealt.findIndex(Boolean),
    controls: hand.own === null ? null : controls,
    deadline: session.deadline.value,
    isReplay: false,
  };
}

/** The words around the figures are set apart, for a narrow bar to leave out. */
function HandCount({ words }: { words: string }) {
  const [before, hand, hands, after] = words.split(/(\d+\/)(\d+)/);
  return (
    <>
      <span>{before}</span>
      {hand}
      <wbr />
      {hands}
      <span>{after}</span>
    </>
  );
}

function TopBar(props: TableProps) {
  const { session, table, open } = props;
  const { view, number = table.handsPlayed + 1 } = session.hand.value ?? {};
  const audit = session.auditor.latest.value;
  const notes = [t.fair.voided(table.voidedDeals)];
  if (audit && audit.record.id !== view?.id) notes.unshift(t.fair.aboutLastHand);
  if (view?.cards.length && !view.result && !session.seeded.value) notes.push(t.fair.seedUnused);

  const failed = audit?.verdict.kind === "failed";
  useEffect(() => {
    if (failed) showToast(`${t.fair.title}: ${t.fair.verdicts.failed}`);
  }, [failed]);

  return (
    <>
      <div class="stage-corner left">
        <IconButton icon="back" label={t.table.leave} onClick={() => requestLeave(props)} />
        <button
          type="button"
          class="hand-count"
          title={t.table.scoreSheet}
          onClick={() => open("scores")}
        >
          {table.ending ? (
            t.table.lastHand
          ) : (
            <HandCount words={t.table.handOf(number, table.hands)} />
          )}
        </button>
      </div>
      <div class="stage-corner right">
        <FairBadge audit={audit} isWithheld={session.auditor.isWithheld.value} notes={notes} />
        <IconButton icon="menu" label={t.table.menu} onClick={() => open("menu")} />
      </div>
    </>
  );
}

function SeatButton({ session, table }: TableProps) {
  const seat = ownSeat(table);
  const sit = () => session.ask("Sit");
  if (seat?.leaving && !seat.kicked) {
    const stay = async () => (await sit()) && session.ask("AutoPlay", false);
    return seat.autoPlay ? <Button onClick={stay}>{t.table.stay}</Button> : null;
  }
  if (!seat) {
    if (hasRoom(table)) return <Button onClick={sit}>{t.room.sit}</Button>;
    return <span class="chip">{t.table.watching}</span>;
  }
  if (seat.autoPlay || table.state !== "playing" || session.hand.value?.own === null) return null;
  return (
    <Button class="plain" icon="bot" onClick={() => session.ask("AutoPlay", true)}>
      {t.table.autoPlay}
    </Button>
  );
}

export function BoardScreen(props: TableProps) {
  const { session, table, game, open } = props;
  const hand = session.hand.value;
  const board = hand && boardProps(props, hand);
  const seat = ownSeat(table);
  const isPlaying = table.state === "playing";
  const heldUp = table.waitingFor !== null;
  const isOnBoard = (id: string) => board?.players.some((player) => player?.id === id);
  const [aside] = session.chat.fresh.value.filter(({ id }) => !isOnBoard(id)).slice(-1);
  const isLast = table.ending || (hand?.number ?? 0) >= table.hands;
  useCues(props);

  return (
    <Stage gameId={game.id}>
      <h1 class="unseen">{gameTitle(table)}</h1>
      <TopBar {...props} />
      {(seat?.leaving || seat?.kicked) && <p class="help leaving-note">{t.table.leaving}</p>}
      {board ? (
        <game.Board key={board.view.id} {...board} />
      ) : (
        <div class="shuffling">
          <Fan cards={[null, null, null]} />
          {heldUp ? waitingText(props) : t.table.shuffling}
        </div>
      )}
      {seat && isPlaying && !heldUp && hand?.own === null && (
        <p class="joins-next" role="status">
          {isLast ? t.table.nextMatch : t.table.nextHand}
        </p>
      )}
      {seat?.autoPlay && (seat.kicked || !seat.leaving) && isPlaying && !heldUp && (
        <Button primary class="stop-auto-play" onClick={() => session.ask("AutoPlay", false)}>
          {t.table.cancelAutoPlay}
        </Button>
      )}
      {aside && (
        <p class="watcher-says" key={aside.number}>
          <Who person={aside} />
          <Name>{aside.text}</Name>
        </p>
      )}
      <div class="stage-corner bottom">
        <SeatButton {...props} />
        <ChatButton session={session} onClick={() => open("chat")} />
      </div>
      {(board ? board.view.result : heldUp) && (
        <ResultPanel key={`result ${board?.view.id}`} {...props} board={board} />
      )}
    </Stage>
  );
}
