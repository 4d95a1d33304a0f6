import { absolute, links } from "../../platform/router";
import { t } from "../../text";
import { ShareLink } from "../../ui/share-link";
import type { TableProps } from "./table-props";

export function Invitation({ table, game }: Pick<TableProps, "table" | "game">) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return (
    <ShareLink
      url={absolute(links.table(table.code, { invite: table.invite }))}
      title={t.room.invited(table.name || table.code, game.text.name)}
      help={isLocal ? t.room.inviteLocal : t.room.inviteHelp}
    />
  );
}
