import type { Club, Member } from "../../platform/api/clubs";

/** What every section and dialog of a club is given. */
export interface ClubProps {
  club: Club;
  /** Asks for the club again. It resolves once the answer is here. */
  refresh(): Promise<void>;
}

export const youRun = (club: Club) => club.role !== "member";

/** Whether the viewer may remove this member, or give their line to another. */
export const outranks = (club: Club, { role }: Member) =>
  role === "member" ? youRun(club) : role === "admin" && club.role === "owner";

/** How often standings and matches are asked for again. They cost more than the tables. */
export const SLOW_POLL_MS = 15_000;
