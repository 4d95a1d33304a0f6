// The one button that leads to the next match, and a line on what it is waiting for.
import type { ComponentChildren } from "preact";
import { api } from "../../platform/api/http";
import { findForm, loadOffers } from "../../platform/api/offers";
import { links, redirect } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { useTask } from "../../ui/hooks";
import { isMe } from "../common/me";
import { freeSeats, hasRoom, ownSeat, seated, unreadyGuests } from "./seats";
import type { TableProps } from "./table-props";

const NAMED_MAX = 2;

interface Step {
  status: string;
  button?: { label: string; primary: boolean; disabled?: boolean; run(): void };
}

function hostStep({ session, table, game }: TableProps, label: string): Step {
  const missing = game.playersNeeded(table.seats.length) - (table.seats.length - freeSeats(table));
  const start = { label, primary: true, disabled: missing > 0, run: () => session.wantStart() };
  if (missing > 0) return { status: t.room.needPlayers(missing), button: start };
  const unready = unreadyGuests(table);
  const names = session.names.value.list(unready);
  const waitingFor =
    unready.length > NAMED_MAX ? t.room.waitingForOthers : t.room.waitingFor(names);
  if (!session.startWanted.value) {
    return { status: unready.length > 0 ? waitingFor : t.room.everyoneReady, button: start };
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
    return { status: t.table.watching, button: hasRoom(table) ? sit : undefined };
  }
  const run = () => session.ask("Ready", !seat.ready);
  if (!seat.ready)
    return { status: t.room.pressReady(label), button: { label, primary: true, run } };
  const allReady = table.seats.every((other) => !other || other.bot || other.ready);
  const quickStatus = allReady ? t.room.startingSoon : t.room.waitingForOthers;
  return {
    status: table.quick ? quickStatus : t.room.waitingForHost,
    button: { label: t.room.unready, primary: false, run },
  };
}

interface Props extends TableProps {
  rematch?: boolean;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function StartControls({ rematch, children, ...props }: Props) {
  const { session, table } = props;
  const run = useTask();
  // A club's admin who sits at another's table gets ready like any guest, and may also start.
  const assists = table.youHost && !isMe(table.host) && table.you !== null;
  const leads = table.youHost && !table.quick && !assists;
  const couldStart =
    seated(table).length >= props.game.playersNeeded(table.seats.length) &&
    unreadyGuests(table).length === 0;
  const { status, button } = leads
    ? hostStep(props, rematch ? t.table.again : t.room.start)
    : guestStep(props, rematch ? t.table.again : t.room.ready);

  const playBots = () =>
    run(async () => {
      if (!findForm(table.form)) await loadOffers();
      const { code } = await api.quickStart(table.game, findForm(table.form), true);
      session.fallSilent();
      await session.ask("Stand");
      session.close();
      redirect(links.table(code, { as: "quick" }));
    });
  const waitsForStrangers = table.quick && status !== t.room.startingSoon;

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
        {children}
        {assists && couldStart && (
          <Button onClick={() => session.ask("Start")}>{t.room.start}</Button>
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
