import { useState } from "preact/hooks";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Form, TextField } from "../../ui/fields";
import { useTask } from "../../ui/hooks";
import { nameProblem } from "./name-form";

interface Props {
  /** The name of a club that has one already. */
  present?: string;
  action: string;
  onName(name: string): Promise<void> | void;
}

export function ClubNameForm({ present = "", action, onName }: Props) {
  const [name, setName] = useState(present);
  const run = useTask();
  const isUsable = name.trim() !== "" && name.trim() !== present && !nameProblem(name);
  return (
    <Form onSubmit={() => isUsable && run(async () => onName(name.trim()))}>
      <TextField
        label={t.club.name}
        value={name}
        error={nameProblem(name)}
        data-first={!present || undefined}
        onText={setName}
      />
      <Button primary type="submit" disabled={!isUsable}>
        {action}
      </Button>
    </Form>
  );
}
