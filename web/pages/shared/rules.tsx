import type { Game } from "../../board/game";
import { guides } from "../../games/guides";
import { findGame, games } from "../../games/list";
import { links, redirect } from "../../platform/router";
import { t } from "../../text";
import { Choice } from "../../ui/fields";
import { LanguageButton } from "../../ui/language-button";
import { Page } from "./page";

export function GameGuide({ game }: { game: Game }) {
  const Guide = guides[game.id];
  return Guide ? <Guide /> : null;
}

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
      <GameGuide game={game} />
    </Page>
  );
}
