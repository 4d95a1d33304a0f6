import type { ComponentChildren } from "preact";
import { t } from "../text";
import { Avatar } from "../ui/avatar";
import { classes } from "../ui/classes";
import { Name } from "../ui/name";
import { Points } from "../ui/points";
import type { Player } from "./game";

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
