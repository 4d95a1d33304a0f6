// The link that brings the player to another device, or back to this one.
import { useState } from "preact/hooks";
import { identity } from "../../platform/api/identity";
import type { Identity } from "../../platform/api/types";
import { absolute, links, route } from "../../platform/router";
import { storedSignal } from "../../platform/storage";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { ShareLink } from "../../ui/share-link";

/** The ID of the player who has seen their link, or turned the offer down. */
const offeredTo = storedSignal<string | null>("linkOfferedTo", null);

export function PrivateLink({ player }: { player: Identity }) {
  const { page, subject } = route.value;
  const url = absolute(links.device(player.token, page === "table" ? subject : null));
  return <ShareLink url={url} help={t.player.moveDeviceHelp} />;
}

/** Hidden until it is asked for, since others may be looking at the screen. */
export function PrivateLinkOnRequest({ player }: { player: Identity }) {
  const [isShown, setShown] = useState(false);
  const show = () => {
    offeredTo.value = player.id;
    setShown(true);
  };
  if (isShown) return <PrivateLink player={player} />;
  return (
    <>
      <p class="help">{t.player.moveDeviceHelp}</p>
      <Button icon="eye" onClick={show}>
        {t.player.showLink}
      </Button>
    </>
  );
}

/** For the end of a match, when there is first something to lose. */
export function PrivateLinkOffer({ onAccept }: { onAccept(): void }) {
  const player = identity.value;
  if (!player || offeredTo.value === player.id) return null;
  const decline = () => {
    offeredTo.value = player.id;
  };
  const accept = () => {
    decline();
    onAccept();
  };
  return (
    <div class="player-note link-offer">
      <p>{t.player.linkOffer}</p>
      <div class="button-row">
        <Button onClick={accept}>{t.player.showLink}</Button>
        <Button class="plain" onClick={decline}>
          {t.player.notNow}
        </Button>
      </div>
    </div>
  );
}
