// What covers the board after a hand: the game's account of it, and after the last, the standings.
import { useState } from "preact/hooks";
import type { BoardProps } from "../../board/game";
import type { TableView } from "../../platform/api/types";
import { links } from "../../platform/router";
import { displayName, t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { useTimeout } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { Name } from "../../ui/name";
import { Points } from "../../ui/points";
import { playSound } from "../../ui/sound";
import { StartControls } from "./start-controls";
import type { TableProps } from "./table-props";

function Standings({ table }: { table: TableView }) {
  const ranked = table.seats
    .flatMap((seat, index) => (seat ? { ...seat, index } : []))
    .sort((a, b) => b.score - a.score);
  const best = ranked[0];
  const leaders = ranked.filter(({ score }) => score === best?.score);
  const headline = leaders.some(({ index }) => index === table.you)
    ? t.table.youWon
    : t.table.winners(leaders.map(({ name }) => displayName(name)));
  return (
    <section class="standings">
      <p class="help">{t.table.matchOver}</p>
      <h2>{best && best.score > 0 ? headline : t.table.draw}</h2>
      <ol class={classes(ranked.length > 4 && "crowded")}>
        {ranked.map(({ index, name, bot, score, ready }) => (
          <li key={index} class={classes(index === table.you && "own")}>
            <span class="place">{ranked.findIndex((other) => other.score === score) + 1}</span>
            <Avatar name={name} bot={bot} />
            <Name>{name}</Name>
            {ready && !bot && <span class="chip good">{t.room.isReady}</span>}
            <Points value={score} />
          </li>
        ))}
      </ol>
    </section>
  );
}

export function ResultPanel({ board, ...props }: TableProps & { board: BoardProps }) {
  const { session, table, game, open } = props;
  const [state, setState] = useState<"ending" | "shown" | "aside">("ending");
  const matchOver = table.state === "waiting";
  const show = () => {
    const score = table.you === null ? 0 : (board.view.result?.scores[table.you] ?? 0);
    if (score !== 0) playSound(score > 0 ? "win" : "lose");
    setState("shown");
  };
  useTimeout(show, state === "ending" ? game.endingMs(board.view) : null, null);

  if (state === "ending" || !(matchOver || game.Result)) return null;
  if (state === "aside") {
    return (
      <Button primary class="see-result" onClick={() => setState("shown")}>
        {t.table.seeResult}
      </Button>
    );
  }
  const toRoom = () => {
    session.atBoard.value = false;
  };
  return (
    <div class="result-layer">
      <div class={classes("result paper", matchOver && "final")}>
        <IconButton icon="close" label={t.table.seeTable} onClick={() => setState("aside")} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
        <div class="result-body" tabIndex={0}>
          {matchOver && <Standings table={table} />}
          {game.Result && <game.Result {...board} />}
        </div>
        {matchOver && (
          <div class="result-foot">
            <div class="result-links">
              <Button class="plain" onClick={toRoom}>
                {t.table.toRoom}
              </Button>
              <Button class="plain" onClick={() => open("scores")}>
                {t.table.scoreSheet}
              </Button>
              <a class="button plain" href={links.hand(board.view.id)}>
                {game.reviewSides ? t.history.review : t.history.replay}
              </a>
            </div>
            <StartControls {...props} rematch />
          </div>
        )}
      </div>
    </div>
  );
}
