import { useState } from "preact/hooks";
import type { Game } from "../../board/game";
import { Fan } from "../../cards/card-view";
import { games } from "../../games/list";
import { clubs } from "../../platform/api/clubs";
import { api } from "../../platform/api/http";
import { identity } from "../../platform/api/identity";
import { signUp } from "../../platform/api/player";
import type { TableOptions } from "../../platform/api/types";
import { go, links } from "../../platform/router";
import { t } from "../../text";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { useTask } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { LanguageButton } from "../../ui/language-button";
import { ClubNameForm } from "../common/club-name-form";
import { CreateDialog } from "../common/create-dialog";
import { NameForm } from "../common/name-form";
import { PlayerNotes } from "../common/player-notes";
import { ProfileDialog } from "../common/profile-dialog";
import { quickStart } from "../common/quick-start";
import { FormsDialog } from "./forms-dialog";
import { JoinDialog } from "./join-dialog";
import { OpenTables } from "./open-tables";
import { OwnClubs } from "./own-clubs";
import { OwnTables } from "./own-tables";

type Errand = () => Promise<void>;

function GameTile({ game, onStart, onForms }: { game: Game; onStart(): void; onForms(): void }) {
  return (
    <section class={`game-tile night ${game.id}`} aria-label={game.text.name}>
      <h2>{game.text.name}</h2>
      <p>{game.text.tagline}</p>
      <Fan cards={game.emblem} />
      <div class="game-tile-actions">
        <Button primary onClick={onStart}>
          {t.lobby.quickStart}
        </Button>
        <a class="button plain" href={links.rules(game.id)}>
          {t.common.rules}
        </a>
      </div>
      {game.FormChoice && (
        <Button class="plain other-forms" onClick={onForms}>
          {t.lobby.otherForms}
          <Icon name="forward" />
        </Button>
      )}
    </section>
  );
}

export function LobbyPage() {
  const [dialog, setDialog] = useState<"create" | "join" | "club" | "profile" | null>(null);
  const [formsOf, setFormsOf] = useState<Game | null>(null);
  const [needsName, setNeedsName] = useState<{ errand: Errand } | null>(null);
  const run = useTask();
  const close = () => setDialog(null);
  const player = identity.value;

  // A nickname is asked for only once it is needed, and then the errand goes on. Its dialog stays
  // open meanwhile, so that a failure loses nothing that was typed.
  const asPlayer = (errand: Errand) => {
    void run(async () => {
      try {
        if (identity.peek()) return await errand();
      } catch (error) {
        if (identity.peek()) throw error;
      }
      setNeedsName({ errand });
    });
  };
  const create = (options: TableOptions) =>
    asPlayer(async () => go(links.table((await api.createTable(options)).code)));
  const createClub = (name: string) =>
    asPlayer(async () => go(links.club((await clubs.create(name)).id)));

  return (
    <main class="page lobby">
      <div class="lobby-head">
        <span class="seal brand-seal" aria-hidden="true">
          牌
        </span>
        <div class="brand">
          <h1>{t.common.brand}</h1>
          <p class="help">{t.common.motto}</p>
        </div>
        <LanguageButton />
        {player && (
          <button
            type="button"
            class="icon-button profile-button"
            aria-label={t.player.profile}
            onClick={() => setDialog("profile")}
          >
            <Avatar id={player.id} name={player.name} avatar={player.avatar} />
          </button>
        )}
      </div>
      <PlayerNotes />
      {player && <OwnTables key={player.id} />}
      {player && <OwnClubs key={`clubs ${player.id}`} />}
      <div class="game-tiles">
        {games.map((game) => (
          <GameTile
            key={game.id}
            game={game}
            onStart={() => asPlayer(() => quickStart(game.id))}
            onForms={() => setFormsOf(game)}
          />
        ))}
      </div>
      <div class="lobby-actions">
        <Button icon="plus" onClick={() => setDialog("create")}>
          {t.lobby.create}
        </Button>
        <Button icon="hash" onClick={() => setDialog("join")}>
          {t.lobby.join}
        </Button>
        <Button icon="people" onClick={() => setDialog("club")}>
          {t.club.create}
        </Button>
        <a class="button" href={links.history}>
          <Icon name="chart" />
          {t.lobby.history}
        </a>
      </div>
      <OpenTables />
      <p class="help lobby-foot">{t.common.footer}</p>

      {formsOf && (
        <FormsDialog
          game={formsOf}
          onStart={(form) => asPlayer(() => quickStart(formsOf.id, form))}
          onClose={() => setFormsOf(null)}
        />
      )}
      {dialog === "create" && <CreateDialog onCreate={create} onClose={close} />}
      {dialog === "join" && <JoinDialog onClose={close} />}
      {dialog === "club" && (
        <Dialog title={t.club.create} class="typing" onClose={close}>
          <p class="help">{t.club.createHelp}</p>
          <ClubNameForm action={t.club.create} onName={createClub} />
        </Dialog>
      )}
      {dialog === "profile" && player && <ProfileDialog player={player} onClose={close} />}
      {needsName && (
        <Dialog title={t.player.askName} class="typing" onClose={() => setNeedsName(null)}>
          <p class="help">{t.player.askNameHelp}</p>
          <NameForm
            action={t.player.proceed}
            onName={async (name, avatar) => {
              await signUp(name, avatar);
              setNeedsName(null);
              asPlayer(needsName.errand);
            }}
          />
        </Dialog>
      )}
    </main>
  );
}
