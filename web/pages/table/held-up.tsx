// A match that cannot deal: whom it waits for, and what each viewer can do about it.
import type { Seat } from "../../platform/api/types";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { useTask } from "../../ui/hooks";
import { botLevelAt } from "./seat-list";
import { freeSeats, hasRoom, mayUnseat, seated } from "./seats";
import type { TableProps } from "./table-props";

const absentOf = ({ table }: TableProps) =>
  (table.waitingFor ?? []).flatMap((seat) => table.seats[seat] ?? []);

export function waitingText(props: TableProps): string {
  const absent = absentOf(props);
  if (absent.length === 0) return t.waiting.forPlayer;
  return t.waiting.forPeople(props.session.names.value.list(absent));
}

/** How many bots would get play going, and whose seats they need. Null if bots cannot. */
function planBots({ table, game }: TableProps): { count: number; unseat: Seat[] } | null {
  const count =
    game.playersNeeded(table.seats.length) - seated(table).filter(({ away }) => !away).length;
  const lacking = Math.max(count - freeSeats(table), 0);
  const unseat = seated(table).filter((seat) => seat.away && mayUnseat(table, seat));
  const someonePlays = seated(table).some(({ bot, online }) => online && !bot);
  if (count <= 0 || unseat.length < lacking || !someonePlays) return null;
  return { count, unseat: unseat.slice(0, lacking) };
}

function adviceOf(props: TableProps): string {
  const { session, table } = props;
  const isAbsent = ({ id }: { id: string }) => absentOf(props).some((seat) => seat.id === id);
  if (table.quick) return t.waiting.botsSoon;
  if (!table.youHost) return isAbsent(table.host) ? t.waiting.hostAway : t.waiting.hostMay;
  if (!planBots(props) && isAbsent(table.owner)) {
    return t.waiting.ownerKeepsSeat(session.names.value.of(table.owner));
  }
  return t.waiting.scoresStay;
}

export function HeldUp(props: TableProps) {
  const { session, table, open } = props;
  const run = useTask();
  const leads = table.youHost && !table.quick;
  const bots = leads && planBots(props);
  const goOn = async () => {
    if (!bots) return;
    for (const seat of bots.unseat) await session.hub.call("Kick", table.seats.indexOf(seat));
    for (let i = 0; i < bots.count; i++) await session.hub.call("AddBot", botLevelAt(props.table));
  };
  return (
    <div class="held-up">
      <div role="status">
        <b>{waitingText(props)}</b>
        <p class="help">{adviceOf(props)}</p>
      </div>
      <div class="button-row">
        {table.you === null && hasRoom(table) && (
          <Button primary onClick={() => session.ask("Sit")}>
            {t.waiting.takeSeat}
          </Button>
        )}
        {bots && (
          <Button primary={table.you !== null} onClick={() => run(goOn)}>
            {t.waiting.goOnWithBots(bots.count)}
          </Button>
        )}
        {!table.quick && freeSeats(table) > 0 && table.you !== null && (
          <Button onClick={() => open("invite")}>{t.room.invite}</Button>
        )}
        {leads && <Button onClick={() => open("endMatch")}>{t.host.endMatch}</Button>}
      </div>
    </div>
  );
}
