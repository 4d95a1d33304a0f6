import type { Game } from "../../board/game";
import { guides } from "../../games/guides";
import { findGame, games } from "../../games/list";
import { offerOf } from "../../platform/api/offers";
import { links, redirect, route } from "../../platform/router";
import { t } from "../../text";
import { Choice } from "../../ui/fields";
import { LanguageButton } from "../../ui/language-button";
import { Page } from "./page";

export function GameGuide({ game, table }: { game: Game; table: { form: string } }) {
  const Guide = guides[game.id];
  return Guide ? <Guide form={table.form} /> : null;
}

export function RulesPage({ gameId }: { gameId: string }) {
  const game = findGame(gameId) ?? (games[0] as Game);
  const forms = offerOf(game.id)?.forms ?? [];
  const form = route.value.query.get("form") ?? game.id;
  const chosen = forms.find(({ id }) => id === form);
  return (
    <Page title={t.common.rules} tools={<LanguageButton />}>
      <Choice
        label={t.create.game}
        options={games.map(({ id }) => id)}
        value={game.id}
        nameOf={(id) => findGame(id)?.text.name ?? id}
        onChange={(id) => redirect(links.rules(id))}
      />
      {game.FormChoice && chosen && (
        <game.FormChoice
          forms={forms}
          value={chosen}
          onChange={({ id }) => redirect(links.rules(game.id, id))}
        />
      )}
      <GameGuide game={game} table={{ form }} />
    </Page>
  );
}
