import { gameTitle } from "../../games/list";
import { clubs } from "../../platform/api/clubs";
import { absolute, isOnlyLocal, links } from "../../platform/router";
import { errorText, t } from "../../text";
import { useLoaded } from "../../ui/hooks";
import { ShareLink } from "../../ui/share-link";
import { POLL_MS, useVisibleTicks } from "../common/polling";
import type { TableProps } from "./table-props";

type Props = Pick<TableProps, "table">;

function Offer({ table, link, help }: Props & { link: string; help: string }) {
  return (
    <ShareLink
      url={absolute(link)}
      title={t.room.invited(table.name, gameTitle(table))}
      help={isOnlyLocal ? t.room.inviteLocal : help}
    />
  );
}

/** Only members get in, so the link leads through the club's door. An admin may renew its key. */
function ClubOffer({ id, ...props }: Props & { id: string }) {
  const { value, error } = useLoaded(() => clubs.get(id), useVisibleTicks(4 * POLL_MS));
  if (!value) return <p class="empty">{error ? errorText(error) : t.common.loading}</p>;
  const link = links.club(id, { invite: value.invite, table: props.table.code });
  return <Offer {...props} link={link} help={t.club.inviteHelp(value.name)} />;
}

export function Invitation({ table }: Props) {
  if (table.club) return <ClubOffer table={table} id={table.club} />;
  const link = links.table(table.code, { invite: table.invite });
  return <Offer table={table} link={link} help={t.room.inviteHelp} />;
}
