// The one button that leads to the next match, and a line on what it is waiting for.
import { api } from "../../platform/api/http";
import { links, redirect } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { useTask } from "../../ui/hooks";
import { freeSeats, ownSeat, unreadyGuests } from "./seats";
import type { TableProps } from "./table-props";

interface Step {
  status: string;
  button?: { label: string; primary: boolean; disabled?: boolean; run(): void };
}

function hostStep({ session, table, game }: TableProps, label: string): Step {
  const missing = game.minSeats - (table.seats.length - freeSeats(table));
  const start = { label, primary: true, disabled: missing > 0, run: () => session.wantStart() };
  if (missing > 0) return { status: t.room.needPlayers(missing), button: start };
  if (!session.startWanted.value) {
    const status = unreadyGuests(table) > 0 ? t.room.waitingForOthers : t.room.everyoneReady;
    return { status, button: start };
  }
  const cancel = () => {
    session.startWanted.value = false;
  };
  return {
    status: t.room.startsWhenReady,
    button: { label: t.room.cancelStart, primary: false, run: cancel },
  };
}

function guestStep({ session, table }: TableProps, label: string): Step {
  const seat = ownSeat(table);
  if (!seat) {
    const sit = { label: t.room.sit, primary: true, run: () => session.ask("Sit") };
    return { status: t.table.watching, button: freeSeats(table) > 0 ? sit : undefined };
  }
  const run = () => session.ask("Ready", !seat.ready);
  if (!seat.ready) return { status: t.room.pressReady, button: { label, primary: true, run } };
  const allReady = table.seats.every((other) => !other || other.bot || other.ready);
  const quickStatus = allReady ? t.room.startingSoon : t.room.waitingForOthers;
  return {
    status: table.quick ? quickStatus : t.room.waitingForHost,
    button: { label: t.room.unready, primary: false, run },
  };
}

export function StartControls({ rematch, ...props }: TableProps & { rematch?: boolean }) {
  const { session, table } = props;
  const run = useTask();
  const leads = table.youHost && !table.quick;
  const { status, button } = leads
    ? hostStep(props, rematch ? t.table.again : t.room.start)
    : guestStep(props, rematch ? t.table.again : t.room.ready);

  const playBots = () =>
    run(async () => {
      const { code } = await api.quickStart(table.game, true);
      await session.ask("Stand");
      session.close();
      redirect(links.table(code, { as: "quick" }));
    });
  const waitsForStrangers = session.cameByQuickStart && status !== t.room.startingSoon;

  return (
    <div class="start-controls">
      <p class="help" role="status">
        {status}
      </p>
      <div class="button-row">
        {!leads && waitsForStrangers && ownSeat(table)?.ready && (
          <Button primary onClick={playBots}>
            {t.room.playBots}
          </Button>
        )}
        {leads && table.you === null && freeSeats(table) > 0 && (
          <Button onClick={() => session.ask("Sit")}>{t.room.sit}</Button>
        )}
        {button && (
          <Button primary={button.primary} disabled={button.disabled} onClick={button.run}>
            {button.label}
          </Button>
        )}
      </div>
    </div>
  );
}
