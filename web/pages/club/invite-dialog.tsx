import { useState } from "preact/hooks";
import { clubs } from "../../platform/api/clubs";
import { absolute, isOnlyLocal, links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { ShareLink } from "../../ui/share-link";
import { showToast } from "../../ui/toasts";
import { Question } from "../common/question";
import { type ClubProps, youRun } from "./club-props";
import { text } from "./text";

export function InviteDialog({ club, refresh, onClose }: ClubProps & { onClose(): void }) {
  const [asks, setAsks] = useState(false);
  const renew = async () => {
    await clubs.renewInvite(club.id);
    await refresh();
    setAsks(false);
    showToast(text.invite.renewed);
  };
  return (
    <Dialog title={text.invite.title} onClose={onClose}>
      {asks ? (
        <Question
          lines={[text.invite.renewQuestion]}
          yes={text.invite.renew}
          onYes={renew}
          onNo={() => setAsks(false)}
        />
      ) : (
        <ShareLink
          url={absolute(links.club(club.id, { invite: club.invite }))}
          title={club.name}
          help={isOnlyLocal ? t.room.inviteLocal : text.invite.help}
        />
      )}
      {!asks && youRun(club) && (
        <Button class="plain" icon="turn" onClick={() => setAsks(true)}>
          {text.invite.renew}
        </Button>
      )}
    </Dialog>
  );
}
