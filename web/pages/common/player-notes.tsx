// What stands between this browser and its player, said where it matters.
import { identity, savedPlayer } from "../../platform/api/identity";
import { continueAs, earlierPlayers, keepsNothing } from "../../platform/api/player";
import { t } from "../../text";
import { Button } from "../../ui/button";

export function EarlierPlayers({ onChosen }: { onChosen?(): void }) {
  return (
    <>
      {earlierPlayers.value.map((player) => (
        <Button key={player.id} onClick={() => continueAs(player).then(onChosen)}>
          {t.player.switchTo(player.name)}
        </Button>
      ))}
    </>
  );
}

export function PlayerNotes() {
  const isAbsent = identity.value === null;
  const refused = isAbsent ? savedPlayer.value : null;
  const offersOthers = isAbsent && earlierPlayers.value.length > 0;
  if (!refused && !offersOthers && !keepsNothing.value) return null;
  return (
    <div class="player-note" role="status">
      {keepsNothing.value && <p>{t.player.keepsNothing}</p>}
      {refused && <p>{t.player.unknown(refused.name)}</p>}
      {offersOthers && <EarlierPlayers />}
    </div>
  );
}
