import type { Game } from "../../board/game";
import type { TableView } from "../../platform/api/types";
import type { Session } from "./session";

export type DialogName =
  | "menu"
  | "chat"
  | "invite"
  | "scores"
  | "picture"
  | "rules"
  | "host"
  | "profile"
  | "privateLink"
  | "leave"
  | "people"
  | "configure"
  | "endMatch"
  | "newLink";

/** What every screen and dialog of a table is given. */
export interface TableProps {
  session: Session;
  table: TableView;
  game: Game;
  open(dialog: DialogName | null): void;
}
