import { useState } from "preact/hooks";
import { savedPlayer } from "../../platform/api/identity";
import { NAME_MAX } from "../../platform/api/limits";
import { errorText, t } from "../../text";
import { Button } from "../../ui/button";
import { Form, TextField } from "../../ui/fields";
import { useTask } from "../../ui/hooks";
import { PlayerNotes } from "./player-notes";

/** The server counts code points, where a field's own limit would count an emoji twice. */
export const nameProblem = (name: string) =>
  [...name.trim()].length > NAME_MAX ? t.player.nameTooLong : null;

interface Props {
  action: string;
  onName(name: string): Promise<void>;
  autoFocus?: boolean;
}

/** Asks for a nickname. Left empty, it takes the one that it suggests. */
export function NameForm({ action, onName, autoFocus = true }: Props) {
  const [name, setName] = useState(savedPlayer.peek()?.name ?? "");
  const [failure, setFailure] = useState<string | null>(null);
  const [luck] = useState(Math.random);
  const suggestion = t.player.suggestions[Math.floor(luck * t.player.suggestions.length)] ?? "";
  const run = useTask();
  const submit = () => {
    if (nameProblem(name)) return;
    void run(() =>
      onName(name.trim() || suggestion).catch((error) => setFailure(errorText(error))),
    );
  };
  const edit = (text: string) => {
    setName(text);
    setFailure(null);
  };
  return (
    <Form onSubmit={submit}>
      <PlayerNotes />
      <TextField
        label={t.player.name}
        value={name}
        placeholder={suggestion}
        error={nameProblem(name) ?? failure}
        enterkeyhint="go"
        data-first={autoFocus || undefined}
        onText={edit}
      />
      <Button primary type="submit">
        {action}
      </Button>
    </Form>
  );
}
