// Where the operator's one-time link leads. Only a tap uses it up, so a preview in a chat cannot.
import { api } from "../../platform/api/http";
import { identity } from "../../platform/api/identity";
import { continueAs } from "../../platform/api/player";
import { toRefusal } from "../../platform/api/refusal";
import { links, redirect } from "../../platform/router";
import { errorText, t } from "../../text";
import { Button } from "../../ui/button";
import { useLoaded, useTask } from "../../ui/hooks";
import { Notice } from "../common/notice";

export function RelinkPage({ secret }: { secret: string }) {
  const { value: player, error } = useLoaded(() => api.checkRelink(secret));
  const run = useTask();
  if (error && ["not_found", "bad_argument"].includes(toRefusal(error).code)) {
    return (
      <Notice title={t.player.badLink}>
        <p class="help">{t.operator.relinkSpent}</p>
      </Notice>
    );
  }
  if (!player) return <Notice title={error ? errorText(error) : t.common.loading} />;

  const present = identity.value;
  const accept = () =>
    run(async () => {
      await continueAs(await api.relink(secret));
      redirect(links.lobby);
    });
  return (
    <Notice title={t.player.continueAs(player.name)}>
      <p class="help">{t.operator.relinkHelp}</p>
      {present && present.id !== player.id && <p class="help">{t.player.replaces(present.name)}</p>}
      <Button primary onClick={accept}>
        {t.player.proceed}
      </Button>
    </Notice>
  );
}
