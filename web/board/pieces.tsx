// What both games put on their boards: players, clocks and the row of buttons.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text";
import { Avatar, Name, Points } from "../ui/avatar";
import { classes } from "../ui/classes";
import { useTimeout } from "../ui/hooks";
import { playSound } from "../ui/sound";
import type { Player } from "./game";

const HURRY_SECONDS = 5;

interface PlayerTagProps {
  player: Player | null | undefined;
  active: boolean;
  badge?: ComponentChildren;
}

export function PlayerTag({ player, active, badge }: PlayerTagProps) {
  const name = player?.name ?? t.room.emptySeat;
  const offline = player?.online === false && !player.bot;
  const state = offline ? t.table.offline : player?.autoPlay && t.table.autoPlaying;
  return (
    <div class={classes("player", active && "active", offline && "offline")}>
      <span class="player-face">
        <Avatar name={name} bot={player?.bot} />
        {badge}
      </span>
      <span class="player-text">
        <Name>{name}</Name>
        <span class="player-score">
          {player?.score !== undefined && <Points value={player.score} />}
          {state && <span class="player-state">{state}</span>}
        </span>
      </span>
      {player?.says && (
        <bdi class="bubble" key={player.says}>
          <span>{player.says}</span>
        </bdi>
      )}
    </div>
  );
}

export function Clock({ deadline, own = false }: { deadline: number | null; own?: boolean }) {
  const [ticks, setTicks] = useState(0);
  const msLeft = deadline === null ? 0 : Math.max(0, deadline - performance.now());
  const seconds = Math.ceil(msLeft / 1000);
  const hurry = deadline !== null && seconds <= HURRY_SECONDS;
  useTimeout(() => setTicks(ticks + 1), msLeft > 0 ? (msLeft % 1000) + 10 : null, ticks);
  useEffect(() => {
    if (own && hurry && seconds > 0) playSound("tick");
  }, [seconds]);
  if (deadline === null) return null;
  return (
    <span
      class={classes("clock", hurry && "hurry")}
      role="timer"
      aria-label={t.table.secondsLeft(seconds)}
    >
      {seconds > 99 ? <small>{seconds}</small> : seconds}
    </span>
  );
}

let usesKeyboard = false;
window.addEventListener("keydown", () => (usesKeyboard = true));
window.addEventListener("pointerdown", () => (usesKeyboard = false));

/** The buttons of one turn. A keyboard whose last button has gone finds its focus here. */
export function Actions({ children }: { children: ComponentChildren }) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!usesKeyboard || document.activeElement !== document.body) return;
    const buttons = row.current;
    (buttons?.querySelector<HTMLElement>(".primary") ?? buttons?.querySelector("button"))?.focus();
  }, []);
  return (
    <div ref={row} class="actions">
      {children}
    </div>
  );
}
