// A quick start in another form of a game than its usual one.
import { useState } from "preact/hooks";
import type { Game } from "../../board/game";
import { offerOf } from "../../platform/api/offers";
import type { Form } from "../../platform/api/types";
import { links } from "../../platform/router";
import { store } from "../../platform/storage";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";

interface Props {
  game: Game;
  onStart(form: Form): void;
  onClose(): void;
}

export function FormsDialog({ game, onStart, onClose }: Props) {
  const [id, setId] = useState(store.load<string>(`form:${game.id}`));
  const forms = offerOf(game.id)?.forms ?? [];
  const form = forms.find((each) => each.id === id) ?? forms[0];
  const pick = (picked: Form) => {
    store.save(`form:${game.id}`, picked.id);
    setId(picked.id);
  };
  const footer = form && (
    <div class="button-row">
      <a class="button plain" href={links.rules(game.id, form.id)}>
        {t.common.rules}
      </a>
      <Button primary onClick={() => onStart(form)}>
        {t.lobby.quickStart}
      </Button>
    </div>
  );
  return (
    <Dialog title={game.text.name} footer={footer} onClose={onClose}>
      {form && game.FormChoice ? (
        <game.FormChoice forms={forms} value={form} onChange={pick} />
      ) : (
        <p class="empty">{t.common.loading}</p>
      )}
    </Dialog>
  );
}
