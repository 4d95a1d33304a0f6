import { useState } from "preact/hooks";
import { hasOwnStorage } from "../../platform/api/home-screen";
import { identity, savedPlayer } from "../../platform/api/identity";
import { NAME_MAX, PASSWORD_MAX } from "../../platform/api/limits";
import { errorText, t } from "../../text";
import { avatarOf } from "../../ui/avatar";
import { AvatarButton, AvatarChoice, randomAvatar } from "../../ui/avatar-choice";
import { Button } from "../../ui/button";
import { Form, TextField } from "../../ui/fields";
import { useTask } from "../../ui/hooks";
import { BringPlayer } from "./bring-player";
import { PlayerNotes } from "./player-notes";

/** The server counts code points, where a field's own limit would count an emoji twice. */
export const nameProblem = (name: string) =>
  [...name.trim()].length > NAME_MAX ? t.player.nameTooLong : null;

/** A field's own limit would cut a pasted password short without a word. */
export const passwordProblem = (password: string) =>
  [...password].length > PASSWORD_MAX ? t.common.tooLong(PASSWORD_MAX) : null;

interface Props {
  action: string;
  /** With no avatar, the player keeps the one that they have. */
  onName(name: string, avatar?: number): Promise<void>;
  autoFocus?: boolean;
}

/** Asks for a nickname and an avatar. A newcomer finds both filled in, to take or to change. */
export function NameForm({ action, onName, autoFocus = true }: Props) {
  const [typed, setTyped] = useState(savedPlayer.peek()?.name || null);
  const [failure, setFailure] = useState<string | null>(null);
  const [luck] = useState(Math.random);
  const suggestion = t.player.suggestions[Math.floor(luck * t.player.suggestions.length)] ?? "";
  const player = identity.value;
  const [chosen, setChosen] = useState(() => (player ? undefined : randomAvatar()));
  const [isChoosing, setChoosing] = useState(false);
  const avatar = chosen ?? (player ? avatarOf(player) : 1);
  const name = typed ?? suggestion;
  const run = useTask();
  const submit = () => {
    if (!name.trim()) return setFailure(t.player.nameMissing);
    if (nameProblem(name)) return;
    void run(() => onName(name.trim(), chosen).catch((error) => setFailure(errorText(error))));
  };
  const edit = (text: string) => {
    setTyped(text);
    setFailure(null);
  };
  return (
    <Form onSubmit={submit}>
      <PlayerNotes />
      <div class="avatar-and-name">
        <AvatarButton
          avatar={avatar}
          isOpen={isChoosing}
          onClick={() => setChoosing(!isChoosing)}
        />
        <TextField
          label={t.player.name}
          value={name}
          error={nameProblem(name) ?? failure}
          enterkeyhint="go"
          data-first={autoFocus || undefined}
          onFocus={({ currentTarget }) => typed === null && currentTarget.select()}
          // Safari would drop a selection after the tap, and typing would add to the suggestion.
          onClick={() => typed === null && setTyped("")}
          onText={edit}
        />
      </div>
      {isChoosing && <AvatarChoice value={avatar} onChange={setChosen} />}
      <Button primary type="submit">
        {action}
      </Button>
      {hasOwnStorage && !player && <BringPlayer />}
    </Form>
  );
}
