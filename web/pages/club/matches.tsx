// The club's matches, newest first. Each opens its score sheet, whose hands lead to replays.
import { useState } from "preact/hooks";
import { findGame, gameTitle } from "../../games/list";
import { type Club, type ClubMatch, clubs } from "../../platform/api/clubs";
import { links, redirect, route } from "../../platform/router";
import { dateTime, errorText, t } from "../../text";
import { Names } from "../../text/names";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/dialog";
import { Switch } from "../../ui/fields";
import { useLoaded, useRemembered, useTask } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Company, Who } from "../../ui/name";
import { Points } from "../../ui/points";
import { isMe } from "../common/me";
import { loadPages } from "../common/paging";
import { PictureDialog } from "../common/picture-dialog";
import { useVisibleTicks } from "../common/polling";
import { ScoreSheet } from "../common/score-sheet";
import { type ClubProps, SLOW_POLL_MS, youRun } from "./club-props";
import { text } from "./text";

const LINES_SHOWN = 4;

const rankedOf = (match: ClubMatch) => match.standings.filter(({ hands }) => hands > 0);
const titleOf = (match: ClubMatch) => `${gameTitle(match)} · ${t.common.hands(match.hands)}`;

function MatchCard({ match, onOpen }: { match: ClubMatch; onOpen(): void }) {
  const ranked = rankedOf(match);
  const shown = ranked.length > LINES_SHOWN ? ranked.slice(0, LINES_SHOWN - 1) : ranked;
  return (
    <li>
      <button type="button" class="match panel" onClick={onOpen}>
        <span class="match-head">
          <span class={`game-mark night ${match.game}`} aria-hidden="true">
            {findGame(match.game)?.mark}
          </span>
          <span class="rank-name">
            <b>{titleOf(match)}</b>
            <span class="help">{dateTime(match.finishedAt)}</span>
          </span>
          {!match.counted && <span class="chip">{text.matches.leftOut}</span>}
          <Icon name="forward" />
        </span>
        <span class="match-lines">
          {shown.map((line) => (
            <span key={line.id} class={classes("match-line", isMe(line) && "own")}>
              <Who person={line} />
              <Points value={line.score} />
            </span>
          ))}
          {shown.length < ranked.length && (
            <span class="help">{text.matches.others(ranked.length - shown.length)}</span>
          )}
        </span>
      </button>
    </li>
  );
}

interface DialogProps {
  club: Club;
  match: ClubMatch;
  names: Names;
  onChange(): void;
  onClose(): void;
}

function MatchDialog({ club, match, names, onChange, onClose }: DialogProps) {
  const [showsPicture, setShowsPicture] = useState(false);
  const run = useTask();
  const standings = rankedOf(match);
  if (showsPicture) {
    const result = { ...match, title: club.name, standings, names };
    return <PictureDialog result={result} onClose={() => setShowsPicture(false)} />;
  }
  const footer = (
    <div class="button-row">
      <Button icon="share" onClick={() => setShowsPicture(true)}>
        {t.table.picture}
      </Button>
    </div>
  );
  return (
    <Dialog title={titleOf(match)} class="wide" footer={footer} onClose={onClose}>
      {youRun(club) && (
        <Switch
          label={text.matches.counted}
          help={text.matches.countedHelp}
          checked={match.counted}
          onChange={(counted) =>
            run(() => clubs.count(club.id, match.id, counted).finally(onChange))
          }
        />
      )}
      <ScoreSheet id={match.id} hands={match.hands} standings={standings} />
    </Dialog>
  );
}

export function Matches({ club }: ClubProps) {
  const [pages, setPages] = useRemembered("pages", 1);
  const [changes, setChanges] = useState(0);
  const ticks = useVisibleTicks(SLOW_POLL_MS * pages);
  const load = () => loadPages(pages, (cursor) => clubs.matches(club.id, cursor));
  const { value, error } = useLoaded(load, `${pages}/${changes}/${ticks}`);
  if (!value) return <p class="empty">{error ? errorText(error) : t.common.loading}</p>;

  const matches = value.pages.flatMap((page) => page.matches);
  if (matches.length === 0) return <p class="empty">{text.matches.none}</p>;
  const opened = matches.find(({ id }) => id === route.value.query.get("match"));
  const open = (match?: string) => redirect(links.club(club.id, { view: "matches", match }));
  const players = matches.flatMap(({ standings }) => standings.filter(({ bot }) => !bot));
  const names = new Names([...players, ...club.former, ...club.members]);
  return (
    <Company.Provider value={names}>
      <ul class="table-rows" aria-label={text.views.matches}>
        {matches.map((match) => (
          <MatchCard key={match.id} match={match} onOpen={() => open(match.id)} />
        ))}
      </ul>
      {!!error && <p class="help error">{errorText(error)}</p>}
      {value.hasMore && <Button onClick={() => setPages(pages + 1)}>{t.common.more}</Button>}
      {opened && (
        <MatchDialog
          club={club}
          match={opened}
          names={names}
          onChange={() => setChanges((count) => count + 1)}
          onClose={() => open()}
        />
      )}
    </Company.Provider>
  );
}
