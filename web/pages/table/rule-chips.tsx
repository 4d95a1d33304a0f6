import { t } from "../../text";
import type { TableProps } from "./table-props";

export function RuleChips({ table, game }: Pick<TableProps, "table" | "game">) {
  const facts = [
    ...game.describeRules(table.rules),
    t.common.hands(table.hands),
    t.common.seconds(table.turnSeconds),
    table.club ? t.club.table : table.private ? t.create.private : t.create.public,
    table.hasPassword && t.lobby.needsPassword,
    table.locked && t.lobby.locked,
    table.watchers > 0 && t.room.watchers(table.watchers),
  ];
  return (
    <ul class="chips">
      {facts.filter(Boolean).map((fact) => (
        <li class="chip" key={fact}>
          {fact}
        </li>
      ))}
    </ul>
  );
}
