// Where a member lands from the pinned link: tonight's tables, then standings, matches or members.
import { useState } from "preact/hooks";
import { identity } from "../../platform/api/identity";
import { go, links, redirect, route } from "../../platform/router";
import { t } from "../../text";
import { Names } from "../../text/names";
import { Button } from "../../ui/button";
import { Choice } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { Company } from "../../ui/name";
import { Notice } from "../common/notice";
import { Page } from "../common/page";
import { PlayerNotes } from "../common/player-notes";
import type { ClubProps } from "./club-props";
import { Doorstep, TurnedAway } from "./doorstep";
import { InviteDialog } from "./invite-dialog";
import { Matches } from "./matches";
import { Members } from "./members";
import { SettingsDialog } from "./settings-dialog";
import { Standings } from "./standings";
import { Tables } from "./tables";
import { text } from "./text";
import { useClub } from "./use-club";
import "./club.css";

const VIEWS = { standings: Standings, matches: Matches, members: Members };
const VIEW_NAMES = Object.keys(VIEWS) as (keyof typeof VIEWS)[];

function Home({ isStale, ...props }: ClubProps & { isStale: boolean }) {
  const { club } = props;
  const [dialog, open] = useState<"invite" | "settings" | null>(null);
  const close = () => open(null);
  // In the address, so that Back from a replay returns to where it was opened.
  const view = VIEW_NAMES.find((name) => name === route.value.query.get("view")) ?? "standings";
  const View = VIEWS[view];
  const tools = (
    <>
      <IconButton icon="invite" label={text.invite.title} onClick={() => open("invite")} />
      <IconButton icon="menu" label={text.settings.title} onClick={() => open("settings")} />
    </>
  );
  return (
    <Page title={club.name} class="club" tools={tools} onBack={() => go(links.lobby)}>
      <PlayerNotes />
      {isStale && <p class="help error">{t.lobby.unreachable}</p>}
      {club.members.length === 1 && (
        <div class="player-note">
          <p>{text.invite.first}</p>
          <Button icon="invite" onClick={() => open("invite")}>
            {t.room.invite}
          </Button>
        </div>
      )}
      <Tables {...props} />
      <div class="club-views unlabelled">
        <Choice
          label={text.views.label}
          options={VIEW_NAMES}
          value={view}
          nameOf={(name) => text.views[name]}
          onChange={(name) => redirect(links.club(club.id, { view: name }))}
        />
      </div>
      <View {...props} />
      {dialog === "invite" && <InviteDialog {...props} onClose={close} />}
      {dialog === "settings" && <SettingsDialog {...props} onClose={close} />}
    </Page>
  );
}

function Visit({ id }: { id: string }) {
  const { value: club, error, refresh } = useClub(id);
  if (!club && error) return <TurnedAway error={error} onRetry={refresh} />;
  if (!club) return <Notice title={t.common.loading} />;
  const sitting = club.tables.flatMap((table) => table.sitting);
  return (
    <Company.Provider value={new Names([...sitting, ...club.former, ...club.members])}>
      <Home club={club} refresh={refresh} isStale={!!error} />
    </Company.Provider>
  );
}

export function ClubPage({ id }: { id: string }) {
  const token = identity.value?.token;
  return token ? <Visit key={token} id={id} /> : <Doorstep />;
}
