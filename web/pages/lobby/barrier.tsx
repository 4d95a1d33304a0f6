// What the operator has put in the way of a page: a ban, or a server that is by invitation.
import { byInvitation, identity, isBanned } from "../../platform/api/identity";
import { signUp } from "../../platform/api/player";
import { heldInvite, links, redirect } from "../../platform/router";
import { t } from "../../text";
import { NameForm } from "../common/name-form";
import { Notice } from "../common/notice";
import { PlayerNotes } from "../common/player-notes";

const PAGES_FOR_ANYONE = ["hand", "rules", "device", "relink"];
const PAGES_THAT_ASK_A_NAME = ["table", "club"];

function Welcome() {
  const enter = async (name: string, avatar?: number) => {
    await signUp(name, avatar);
    redirect(links.lobby);
  };
  return (
    <Notice title={t.operator.invited} isDeadEnd>
      <p class="help">{t.player.askNameHelp}</p>
      <NameForm action={t.player.proceed} onName={enter} />
    </Notice>
  );
}

/** What to show in place of that page, or null. */
export function barrierTo(page: string) {
  if (PAGES_FOR_ANYONE.includes(page)) return null;
  if (isBanned.value) {
    return (
      <Notice title={t.errors.banned ?? ""} isDeadEnd>
        <p class="help">{t.operator.bannedHelp}</p>
      </Notice>
    );
  }
  if (!byInvitation.value || identity.value) return null;
  if (heldInvite.value) return PAGES_THAT_ASK_A_NAME.includes(page) ? null : <Welcome />;
  return (
    <Notice title={t.operator.byInvitation} isDeadEnd>
      <p class="help">{t.operator.byInvitationHelp}</p>
      <PlayerNotes />
    </Notice>
  );
}
