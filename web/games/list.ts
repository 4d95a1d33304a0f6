import type { Game } from "../board/game";
import { doudizhu } from "./doudizhu";
import { niuniu } from "./niuniu";

/** Every game that the client can draw, in the lobby's order. Their styles are in list.css. */
export const games: Game[] = [doudizhu, niuniu];

export const findGame = (id: string) => games.find((game) => game.id === id);

/** What to call the game of a table, a hand or a match: its name, with its form. */
export function gameTitle({ game: id, form }: { game: string; form?: string }): string {
  const game = findGame(id);
  return (form && game?.formTitle?.(form)) || (game?.text.name ?? id);
}
