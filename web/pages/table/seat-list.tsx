// The seats as cards, with the host's means to fill and free them.
import type { BotLevel, Seat } from "../../platform/api/types";
import { storedSignal } from "../../platform/storage";
import { displayName, t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { Choice } from "../../ui/fields";
import { useTask } from "../../ui/hooks";
import { Icon, IconButton } from "../../ui/icon";
import { Name } from "../../ui/name";
import { freeSeats } from "./seats";
import type { TableProps } from "./table-props";

const LEVELS: BotLevel[] = ["easy", "normal", "hard"];
const botLevel = storedSignal<BotLevel>("botLevel", "normal");

function SeatState({ seat, isWaiting }: { seat: Seat; isWaiting: boolean }) {
  if (seat.level) return <span class="chip">{t.room.levels[seat.level]}</span>;
  if (!seat.online) return <span class="chip">{t.table.offline}</span>;
  if (seat.host) return <span class="seal">{t.room.host}</span>;
  if (!isWaiting) return null;
  return (
    <span class={classes("chip", seat.ready && "good")}>
      {seat.ready ? t.room.isReady : t.room.notReady}
    </span>
  );
}

export function SeatList({ session, table }: TableProps) {
  const run = useTask();
  const addBots = (count: number) =>
    run(async () => {
      for (let i = 0; i < count; i++) await session.hub.call("AddBot", botLevel.value);
    });

  const taken = (seat: Seat, index: number) => (
    <li key={index} class={classes("seat-card", index === table.you && "own")}>
      <Avatar name={seat.name} bot={seat.bot} />
      <Name>{seat.name}</Name>
      <SeatState seat={seat} isWaiting={table.state === "waiting"} />
      {table.youHost && index !== table.you && (
        <IconButton
          icon="close"
          label={t.room.kick(displayName(seat.name))}
          onClick={() => session.ask("Kick", index)}
        />
      )}
    </li>
  );
  const free = (index: number) => (
    <li key={index} class="seat-card free">
      {table.youHost ? (
        <button type="button" onClick={() => addBots(1)}>
          <Icon name="plus" />
          {t.room.addBot}
        </button>
      ) : (
        t.room.emptySeat
      )}
    </li>
  );

  return (
    <div class="stack">
      <ul class="seat-cards">
        {table.seats.map((seat, index) => (seat ? taken(seat, index) : free(index)))}
      </ul>
      {table.youHost && freeSeats(table) > 0 && (
        <div class="bot-controls">
          <Choice
            label={t.room.botLevel}
            options={LEVELS}
            value={botLevel.value}
            nameOf={(level) => t.room.levels[level]}
            onChange={(level) => {
              botLevel.value = level;
            }}
          />
          <Button onClick={() => addBots(freeSeats(table))}>{t.room.fillWithBots}</Button>
        </div>
      )}
    </div>
  );
}
