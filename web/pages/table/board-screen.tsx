// A live table: the game's board, with the table's own bar, buttons and results around it.
import { useEffect } from "preact/hooks";
import type { BoardProps } from "../../board/game";
import { Stage } from "../../board/stage";
import { Fan } from "../../cards/card-view";
import { FairBadge } from "../../fair/badge";
import type { GameView } from "../../platform/api/types";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { IconButton } from "../../ui/icon";
import { Name } from "../../ui/name";
import { showToast } from "../../ui/toasts";
import { ChatButton } from "./chat";
import { useCues } from "./cues";
import { requestLeave } from "./leaving";
import { ResultPanel } from "./result-panel";
import { freeSeats, ownSeat } from "./seats";
import type { TableProps } from "./table-props";

function boardProps({ session, table }: TableProps, view: GameView): BoardProps {
  const seat = ownSeat(table);
  const controls = {
    prompt: seat?.autoPlay || seat?.leaving ? null : session.prompt.value,
    act: (move: string) => void session.act(move),
    hints: () => session.hub.call<string[]>("Hint"),
  };
  return {
    view,
    rules: table.rules,
    players: table.seats.map(
      (one, index) => one && { ...one, says: session.chat.saidBy(index)?.text },
    ),
    bottom: table.you ?? 0,
    controls: seat ? controls : null,
    deadline: session.deadline.value,
    isReplay: false,
  };
}

function TopBar(props: TableProps) {
  const { session, table, open } = props;
  const view = session.game.value;
  const audit = session.auditor.latest.value;
  const hand = table.handsPlayed + (view?.result ? 0 : 1);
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
          {t.table.handOf(Math.min(Math.max(hand, 1), table.hands), table.hands)}
        </button>
      </div>
      <div class="stage-corner right">
        <FairBadge audit={audit} notes={notes} />
        <IconButton icon="menu" label={t.table.menu} onClick={() => open("menu")} />
      </div>
    </>
  );
}

function SeatButton({ session, table }: TableProps) {
  const seat = ownSeat(table);
  const sit = () => session.ask("Sit");
  if (seat?.leaving) {
    return (
      <>
        <span class="help">{t.table.leaving}</span>
        <Button onClick={sit}>{t.table.stay}</Button>
      </>
    );
  }
  if (!seat) {
    if (freeSeats(table) > 0) return <Button onClick={sit}>{t.room.sit}</Button>;
    return <span class="chip">{t.table.watching}</span>;
  }
  if (seat.autoPlay || table.state !== "playing") return null;
  return (
    <Button class="plain" icon="bot" onClick={() => session.ask("AutoPlay", true)}>
      {t.table.autoPlay}
    </Button>
  );
}

export function BoardScreen(props: TableProps) {
  const { session, table, game, open } = props;
  const view = session.game.value;
  const board = view && boardProps(props, view);
  const seat = ownSeat(table);
  const watcherSays = session.chat.saidBy(null);
  useCues(props, view);

  return (
    <Stage gameId={game.id}>
      <h1 class="unseen">{game.text.name}</h1>
      <TopBar {...props} />
      {board ? (
        <game.Board key={board.view.id} {...board} />
      ) : (
        <div class="shuffling">
          <Fan cards={[null, null, null]} />
          {t.table.shuffling}
        </div>
      )}
      {seat?.autoPlay && !seat.leaving && table.state === "playing" && (
        <Button primary class="stop-auto-play" onClick={() => session.ask("AutoPlay", false)}>
          {t.table.cancelAutoPlay}
        </Button>
      )}
      {watcherSays && (
        <p class="watcher-says" key={watcherSays.id}>
          <Name>{watcherSays.name}</Name>
          <Name>{watcherSays.text}</Name>
        </p>
      )}
      <div class="stage-corner bottom">
        <SeatButton {...props} />
        <ChatButton session={session} onClick={() => open("chat")} />
      </div>
      {board?.view.result && (
        <ResultPanel key={`result ${board.view.id}`} {...props} board={board} />
      )}
    </Stage>
  );
}
