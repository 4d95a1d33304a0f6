import type { Game } from "../board/game";
import { doudizhu } from "./doudizhu";
import { niuniu } from "./niuniu";

/** Every game that the client can draw, in the lobby's order. Their styles are in list.css. */
export const games: Game[] = [doudizhu, niuniu];

export const findGame = (id: string) => games.find((game) => game.id === id);
