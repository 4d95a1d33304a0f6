// What covers the board between hands: the game's account of the last, the standings when play
// stops, and the way to go on.
import { useEffect, useRef, useState } from "preact/hooks";
import type { BoardProps } from "../../board/game";
import { links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { useShortcuts, useTimeout } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { playSound } from "../../ui/sound";
import { isMe } from "../common/me";
import { PrivateLinkOffer } from "../common/private-link";
import { HeldUp } from "./held-up";
import { hasResult } from "./seats";
import { Standings } from "./standings";
import { StartControls } from "./start-controls";
import type { TableProps } from "./table-props";

function AfterMatch({ handId, ...props }: TableProps & { handId?: string }) {
  const { session, table, game, open } = props;
  const toRoom = () => {
    session.atBoard.value = false;
  };
  return (
    <>
      <div class="result-links">
        <Button class="plain" onClick={toRoom}>
          {t.table.toRoom}
        </Button>
        <Button class="plain" onClick={() => open("scores")}>
          {t.table.scoreSheet}
        </Button>
        {hasResult(table) && (
          <Button class="plain" onClick={() => open("picture")}>
            {t.table.pictureInShort}
          </Button>
        )}
        {handId && (
          <a class="button plain" href={links.hand(handId)}>
            {game.reviewSides ? t.history.review : t.history.replay}
          </a>
        )}
      </div>
      <StartControls {...props} rematch>
        {table.youHost && !table.quick && (
          <Button onClick={() => open("configure")}>{t.host.configure}</Button>
        )}
      </StartControls>
    </>
  );
}

/** `board` is null in a match that waits for its first deal. */
export function ResultPanel({ board, ...props }: TableProps & { board: BoardProps | null }) {
  const { table, game } = props;
  const [state, setState] = useState<"ending" | "shown" | "aside">(board ? "ending" : "shown");
  const matchOver = table.state === "waiting";
  const heldUp = table.waitingFor !== null;
  const show = () => {
    const score = (board?.controls && board.view.result?.scores[board.bottom]) || 0;
    if (score !== 0) playSound(score > 0 ? "win" : "lose");
    setState("shown");
  };
  useTimeout(show, board && state === "ending" ? game.endingMs(board.view) : null, null);
  useEffect(() => {
    if (state === "aside" && (matchOver || heldUp)) setState("shown");
  }, [matchOver, heldUp]);

  const stopped = matchOver || heldUp;
  // A deal that was passed out says that another follows, which is not so once play has stopped.
  const hand = board && !(stopped && game.isPassedOut?.(board.view)) ? board : null;
  const account = hand && game.Result && <game.Result {...hand} />;
  const body = useRef<HTMLDivElement>(null);
  const isShown = state === "shown" && (stopped || !!account);
  useEffect(() => {
    // The account and not a button, which an Enter that was meant for the cards would press.
    if (isShown && !document.querySelector("[aria-modal]"))
      body.current?.focus({ preventScroll: true });
  }, [isShown]);
  useShortcuts((key) => {
    if (key === "escape" && isShown) setState("aside");
    return false;
  });
  if (state === "ending" || !(stopped || account)) return null;
  if (state === "aside") {
    return (
      <Button primary class="see-result" onClick={() => setState("shown")}>
        {t.table.seeResult}
      </Button>
    );
  }
  return (
    <div class="result-layer">
      <div class="result paper">
        <IconButton icon="close" label={t.table.seeTable} onClick={() => setState("aside")} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
        <div ref={body} class="result-body" tabIndex={0}>
          {stopped && <Standings {...props} />}
          {account}
        </div>
        {matchOver && table.standings.some(isMe) && (
          <PrivateLinkOffer onAccept={() => props.open("privateLink")} />
        )}
        {stopped && (
          <div class="result-foot">
            {matchOver ? <AfterMatch {...props} handId={hand?.view.id} /> : <HeldUp {...props} />}
          </div>
        )}
      </div>
    </div>
  );
}
