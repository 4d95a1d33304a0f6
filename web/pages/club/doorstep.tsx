// What someone sees who is not in the club, or not yet.
import { signUp } from "../../platform/api/player";
import { toRefusal } from "../../platform/api/refusal";
import { route } from "../../platform/router";
import { errorText, t } from "../../text";
import { Button } from "../../ui/button";
import { useTask } from "../../ui/hooks";
import { NameForm } from "../common/name-form";
import { Notice } from "../common/notice";
import { PlayerNotes } from "../common/player-notes";
import { text } from "./text";

const hasInvite = () => !!route.value.query.get("invite");

/** For a browser without a player. Only members may know the club's name. */
export function Doorstep() {
  if (!hasInvite()) {
    return (
      <Notice title={text.door.outside}>
        <p class="help">{text.door.outsideHelp}</p>
        <PlayerNotes />
      </Notice>
    );
  }
  return (
    <Notice title={text.door.invited}>
      <p class="help">{t.player.askNameHelp}</p>
      <NameForm action={text.door.join} onName={signUp} />
    </Notice>
  );
}

function reasonOf(error: unknown): [string, string?] {
  const { door } = text;
  const { code } = toRefusal(error);
  if (code === "removed") return [door.removed, door.removedHelp];
  if (code !== "not_found") return [errorText(error)];
  return hasInvite() ? [door.oldInvite, door.oldInviteHelp] : [door.outside, door.outsideHelp];
}

export function TurnedAway({ error, onRetry }: { error: unknown; onRetry(): Promise<void> }) {
  const run = useTask();
  const [title, help] = reasonOf(error);
  return (
    <Notice title={title}>
      {help && <p class="help">{help}</p>}
      <Button onClick={() => run(onRetry)}>{t.common.retry}</Button>
    </Notice>
  );
}
