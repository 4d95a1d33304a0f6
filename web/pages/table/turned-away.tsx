import { links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Notice } from "../common/notice";
import type { Session } from "./session";

export function WayToClub({ club }: { club?: string | null }) {
  return club ? (
    <a class="button" href={links.club(club)}>
      {t.club.back}
    </a>
  ) : null;
}

/** To an outsider, a club's table looks like none at all. `club` is known if we were in. */
export function Gone({ club }: { club?: string | null }) {
  return (
    <Notice title={t.room.gone}>
      {club === undefined && <p class="help">{t.club.membersOnly}</p>}
      <WayToClub club={club} />
    </Notice>
  );
}

/** Why the table will not have us. The host may think again, but only the visitor tries again. */
export function TurnedAway({ session, refusal }: { session: Session; refusal: string }) {
  const club = session.table.value?.club;
  if (club && refusal === "removed") {
    return (
      <Notice title={t.club.removed}>
        <WayToClub club={club} />
      </Notice>
    );
  }
  const help = { removed: t.room.removedHelp, table_locked: t.room.lockedHelp }[refusal];
  return (
    <Notice title={t.errors[refusal] ?? t.common.failed}>
      {help && <p class="help">{help}</p>}
      <Button onClick={() => session.hub.connect()}>{t.common.retry}</Button>
      <WayToClub club={club} />
    </Notice>
  );
}
