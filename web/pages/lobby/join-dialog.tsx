import { useState } from "preact/hooks";
import { api } from "../../platform/api/http";
import { toRefusal } from "../../platform/api/refusal";
import { go, links } from "../../platform/router";
import { errorText, t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form, TextField } from "../../ui/fields";
import { useTask } from "../../ui/hooks";

const CODE = /^\d{6}$/;
const PART_OF_CODE = /^\d{0,6}$/;

/**
 * Takes a code with spaces or full-width digits, one among words, and a whole link that was pasted.
 * Anything else stays as it was typed.
 */
function readCode(text: string): string {
  const plain = text.normalize("NFKC").replace(/[\s-]/g, "");
  const found =
    /table\/(\d{6})/.exec(plain) ?? /^\D*(\d{6})\D*$/.exec(plain) ?? /^(\d*)$/.exec(plain);
  return found?.[1] ?? text;
}

export function JoinDialog({ onClose }: { onClose(): void }) {
  const [{ code, problem }, setEntry] = useState({ code: "", problem: "" });
  const run = useTask();
  const join = (code: string) =>
    run(async () => {
      try {
        await api.table(code);
        go(links.table(code));
      } catch (error) {
        const isUnknown = toRefusal(error).code === "not_found";
        setEntry({ code, problem: isUnknown ? t.room.gone : errorText(error) });
      }
    });
  const edit = (text: string) => {
    const clubLink = /#\/club\/\S+/.exec(text)?.[0];
    if (clubLink) return go(clubLink);
    const typed = readCode(text);
    setEntry({ code: typed, problem: PART_OF_CODE.test(typed) ? "" : t.lobby.badCode });
    if (CODE.test(typed) && typed !== code) void join(typed);
  };
  return (
    <Dialog title={t.lobby.join} class="typing" onClose={onClose}>
      <Form onSubmit={() => join(code)}>
        <TextField
          label={t.lobby.code}
          help={t.lobby.codeHelp}
          class="text-input code-input"
          inputMode="numeric"
          value={code}
          error={problem}
          data-first
          onText={edit}
        />
        <Button primary type="submit" disabled={!CODE.test(code)}>
          {t.lobby.sit}
        </Button>
      </Form>
    </Dialog>
  );
}
