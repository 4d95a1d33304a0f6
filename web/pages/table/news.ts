// The changes at a table that its people should be told of, and not be left to notice.
import type { TableView } from "../../platform/api/types";
import { t } from "../../text";
import type { Names } from "../../text/names";

/** What people agree to when they say that they are ready. */
export const termsOf = ({ game, rules, hands, turnSeconds, seats }: TableView) =>
  JSON.stringify([game, rules, hands, turnSeconds, seats.length]);

function hostNews(before: TableView, now: TableView, names: Names): string | null {
  if (before.host.id === now.host.id && before.owner.id === now.owner.id) return null;
  const host = names.of(now.host);
  if (now.host.id !== now.owner.id) {
    const owner = names.of(now.owner);
    return now.youHost ? t.host.youStandIn(owner) : t.host.standsIn(host, owner);
  }
  if (now.youHost) return t.host.youAreHost;
  return before.owner.id === now.owner.id ? t.host.isBack(host) : t.host.isHost(host);
}

export function newsOf(before: TableView, now: TableView, names: Names): string[] {
  const keepsSeat = (table: TableView) => table.you !== null && !table.seats[table.you]?.leaving;
  const losesSeat = keepsSeat(before) && now.you !== null && !keepsSeat(now);
  const news = [
    hostNews(before, now, names),
    termsOf(before) !== termsOf(now) && t.host.reconfigured,
    now.ending && !before.ending && t.host.ending,
    losesSeat && t.table.losingSeat,
    before.you !== null && now.you === null && t.room.lostSeat,
  ];
  return news.flatMap((line) => line || []);
}
