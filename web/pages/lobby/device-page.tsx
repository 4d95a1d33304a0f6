// Where the private link that moves a player to another device leads.
import { api } from "../../platform/api/http";
import { identity } from "../../platform/api/identity";
import { continueAs } from "../../platform/api/player";
import { toRefusal } from "../../platform/api/refusal";
import { links, redirect, route } from "../../platform/router";
import { errorText, t } from "../../text";
import { Button } from "../../ui/button";
import { useLoaded } from "../../ui/hooks";
import { Notice } from "../common/notice";

export function DevicePage({ token }: { token: string }) {
  const { value: player, error } = useLoaded(() => api.whoIs(token));
  if (error) {
    const isUnknown = toRefusal(error).code === "unauthorized";
    return <Notice title={isUnknown ? t.player.badLink : errorText(error)} />;
  }
  if (!player) return <Notice title={t.common.loading} />;

  const present = identity.value;
  const table = route.value.query.get("table");
  const accept = () => {
    void continueAs({ ...player, token });
    redirect(table ? links.table(table) : links.lobby);
  };
  return (
    <Notice title={t.player.continueAs(player.name)}>
      {present && present.id !== player.id && <p class="help">{t.player.replaces(present.name)}</p>}
      <Button primary onClick={accept}>
        {t.player.proceed}
      </Button>
    </Notice>
  );
}
