// Gets into a club by whatever the address offers, and then keeps it current.
import { useEffect, useRef, useState } from "preact/hooks";
import { type Club, clubs } from "../../platform/api/clubs";
import { toRefusal } from "../../platform/api/refusal";
import { links, redirect, route } from "../../platform/router";
import { t } from "../../text";
import type { Loaded } from "../../ui/hooks";
import { showToast } from "../../ui/toasts";
import { POLL_MS, useVisibleTicks } from "../common/polling";
import { text } from "./text";

/** The server has said no, as opposed to not answering. */
export const isShutOut = (error: unknown) =>
  ["not_found", "removed"].includes(toRefusal(error).code);

/** A member needs no invite, so an old link serves them as well as a new one. */
async function enter(id: string, invite: string | null): Promise<Club> {
  try {
    return await clubs.get(id);
  } catch (error) {
    if (!invite || !isShutOut(error)) throw error;
    showToast(text.door.joined((await clubs.join(id, invite)).name));
    return clubs.get(id);
  }
}

/** The invite leaves the address once it has served, or Back would undo leaving the club. */
function moveOn(club: Club, table: string | null) {
  redirect(links.club(club.id));
  if (club.tables.some(({ code }) => code === table)) redirect(links.table(table as string));
  else if (table) showToast(t.room.gone);
}

export function useClub(id: string) {
  const [loaded, setLoaded] = useState<Loaded<Club>>({});
  const asked = useRef(0);
  const answered = useRef(0);
  const { query } = route.value;
  // Chat apps like to take the punctuation after a link for a part of it.
  const wordOf = (key: string) => /^\w+/.exec(query.get(key) ?? "")?.[0] ?? null;
  const [invite, table] = [wordOf("invite"), wordOf("table")];

  const refresh = async () => {
    const number = ++asked.current;
    const answer: Loaded<Club> = await enter(id, invite).then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    if (number < answered.current) return;
    answered.current = number;
    setLoaded(({ value }) => (isShutOut(answer.error) ? answer : { value, ...answer }));
    const isStillHere = route.peek().query === query;
    if (answer.value && isStillHere && (invite || table)) moveOn(answer.value, table);
  };

  useEffect(() => {
    if (invite || table || asked.current === 0) void refresh();
  }, [invite, table]);
  const ticks = useVisibleTicks(POLL_MS);
  useEffect(() => {
    if (ticks > 0 && !isShutOut(loaded.error)) void refresh();
  }, [ticks]);
  return { ...loaded, refresh };
}
