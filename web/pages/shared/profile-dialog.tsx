import { useState } from "preact/hooks";
import { api } from "../../platform/api/http";
import { setIdentity } from "../../platform/api/identity";
import type { Identity } from "../../platform/api/types";
import { absolute, links } from "../../platform/router";
import { lastTable } from "../../platform/settings";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { ShareLink } from "../../ui/share-link";
import { showToast } from "../../ui/toasts";
import { NameForm } from "./name-form";

interface Props {
  player: Identity;
  onRenamed?(): void;
  onClose(): void;
}

export function ProfileDialog({ player, onRenamed, onClose }: Props) {
  const [showsLink, setShowsLink] = useState(false);
  const rename = async (name: string) => {
    setIdentity({ ...player, ...(await api.rename(name)) });
    showToast(t.player.renamed);
    onRenamed?.();
    onClose();
  };
  return (
    <Dialog title={t.player.profile} onClose={onClose}>
      <NameForm action={t.common.save} autoFocus={false} onName={rename} />
      <h3 class="section-title">{t.player.moveDevice}</h3>
      {showsLink ? (
        <ShareLink
          url={absolute(links.device(player.token, lastTable.value))}
          help={t.player.moveDeviceHelp}
        />
      ) : (
        <>
          <p class="help">{t.player.moveDeviceHelp}</p>
          <Button icon="eye" onClick={() => setShowsLink(true)}>
            {t.player.showLink}
          </Button>
        </>
      )}
    </Dialog>
  );
}
