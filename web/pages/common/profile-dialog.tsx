import { useEffect, useState } from "preact/hooks";
import { hasOwnStorage } from "../../platform/api/home-screen";
import {
  earlierPlayers,
  findEarlierPlayers,
  forgetPlayer,
  renamePlayer,
} from "../../platform/api/player";
import type { Identity } from "../../platform/api/types";
import { go, links } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { useTask } from "../../ui/hooks";
import { showToast } from "../../ui/toasts";
import { BringPlayer } from "./bring-player";
import { NameForm } from "./name-form";
import { EarlierPlayers } from "./player-notes";
import { PrivateLinkOnRequest } from "./private-link";

interface Props {
  player: Identity;
  onClose(): void;
}

function ForgetQuestion({ player, onClose }: Props) {
  const run = useTask();
  const forget = async () => {
    await forgetPlayer(player);
    showToast(t.player.forgotten);
    onClose();
    go(links.lobby);
  };
  return (
    <Dialog title={t.player.forgetTitle(player.name)} onClose={onClose}>
      <p>{t.player.forgetHelp}</p>
      <div class="button-row">
        <Button primary data-first onClick={onClose}>
          {t.player.keepMe}
        </Button>
        <Button onClick={() => run(forget)}>{t.player.forgetForGood}</Button>
      </div>
    </Dialog>
  );
}

export function ProfileDialog({ player, onClose }: Props) {
  // Another tab may change the player while the question is open.
  const [toForget, setToForget] = useState<Identity | null>(null);
  useEffect(() => void findEarlierPlayers(), []);
  const rename = async (name: string, avatar?: number) => {
    await renamePlayer(name, avatar);
    showToast(t.player.renamed);
    onClose();
  };
  if (toForget) return <ForgetQuestion player={toForget} onClose={onClose} />;
  return (
    <Dialog title={t.player.profile} onClose={onClose}>
      <NameForm action={t.common.save} autoFocus={false} onName={rename} />
      <h3 class="section-title">{t.player.moveDevice}</h3>
      <PrivateLinkOnRequest player={player} />
      {earlierPlayers.value.length > 0 && <h3 class="section-title">{t.player.others}</h3>}
      <EarlierPlayers onChosen={onClose} />
      {hasOwnStorage && <BringPlayer />}
      <Button class="plain" onClick={() => setToForget(player)}>
        {t.player.forget}
      </Button>
    </Dialog>
  );
}
