import type { ComponentChildren } from "preact";
import { t } from "../text";
import { Avatar } from "../ui/avatar";
import { classes } from "../ui/classes";
import { Who } from "../ui/name";
import { Points } from "../ui/points";
import type { Player } from "./game";

interface PlayerTagProps {
  player: Player | null | undefined;
  active: boolean;
  badge?: ComponentChildren;
}

export function PlayerTag({ player, active, badge }: PlayerTagProps) {
  if (!player) return null;
  const absence = player.left ? t.table.left : player.online === false && t.table.offline;
  const state = absence || (player.autoPlay && t.table.autoPlaying);
  return (
    <div class={classes("player", active && "active", absence && "offline")}>
      <span class="player-face">
        <Avatar {...player} />
        {badge}
      </span>
      <span class="player-text">
        <Who person={player} />
        <span class={classes("player-score", state && "with-state")}>
          {player.score !== undefined && <Points value={player.score} digits={5} />}
          {state && <span class="player-state">{state}</span>}
        </span>
      </span>
      {player.says && (
        <bdi class="bubble" key={player.says}>
          <span>{player.says}</span>
        </bdi>
      )}
    </div>
  );
}
