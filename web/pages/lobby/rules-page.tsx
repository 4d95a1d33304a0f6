import type { Game } from "../../board/game";
import { findGame, games } from "../../games/list";
import { links, redirect } from "../../platform/router";
import { t } from "../../text";
import { Choice } from "../../ui/fields";
import { LanguageButton } from "../../ui/language-button";
import { Page } from "../shared/page";

export function RulesPage({ gameId }: { gameId: string }) {
  const game = findGame(gameId) ?? (games[0] as Game);
  return (
    <Page title={t.common.rules} tools={<LanguageButton />}>
      <Choice
        label={t.create.game}
        options={games.map(({ id }) => id)}
        value={game.id}
        nameOf={(id) => findGame(id)?.text.name ?? id}
        onChange={(id) => redirect(links.rules(id))}
      />
      <game.Guide />
    </Page>
  );
}
