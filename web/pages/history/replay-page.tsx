// A finished hand with all cards open, drawn by the same board as a live one.
import { useMemo, useState } from "preact/hooks";
import type { Game } from "../../board/game";
import { Stage } from "../../board/stage";
import { audit } from "../../fair/auditor";
import { FairBadge } from "../../fair/badge";
import { loadEvidence } from "../../fair/witness";
import { findGame } from "../../games/list";
import { api } from "../../platform/api/http";
import { formOf } from "../../platform/api/offers";
import { toRefusal } from "../../platform/api/refusal";
import type { GameView, HandRecord } from "../../platform/api/types";
import { absolute, goBack, links } from "../../platform/router";
import { store } from "../../platform/storage";
import { errorText, t } from "../../text";
import { Names } from "../../text/names";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { useLoaded, useShortcuts, useTimeout } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { Company, Who } from "../../ui/name";
import { ShareLink } from "../../ui/share-link";
import { seatAmong } from "../common/me";
import { Notice } from "../common/notice";
import { loadPages } from "../common/paging";
import { advice, Mistakes } from "./mistakes";
import { text } from "./text";
import { Chances, Timeline } from "./timeline";

const STEP_MS = 1100;

interface Hand {
  record: HandRecord;
  frames: GameView[];
  game: Game;
}

/** Checks the record against what this device saw of the hand, and against the replay's cards. */
function auditOf({ record, frames, game }: Hand, id: string) {
  const kept = loadEvidence(store, id) ?? {
    lock: null,
    seeded: false,
    sightings: [],
    scores: null,
  };
  const replayed = frames.flatMap((frame) => game.sightings(frame, null));
  return audit(record, { ...kept, sightings: [...kept.sightings, ...replayed] });
}

function usePlayback(last: number) {
  const [{ seq, playing }, setState] = useState({ seq: 0, playing: false });
  const seek = (to: number) => setState({ seq: Math.min(Math.max(to, 0), last), playing: false });
  const toggle = () => setState({ seq: seq === last ? 0 : seq, playing: !playing });
  const advance = () => setState({ seq: seq + 1, playing: seq + 1 < last });
  useTimeout(advance, playing ? STEP_MS : null, seq);
  useShortcuts((key, target) => {
    if (key === "arrowleft") seek(seq - 1);
    else if (key === "arrowright") seek(seq + 1);
    else if (key === " " && target === document.body) toggle();
    else return false;
    return true;
  });
  return { seq, playing, seek, toggle };
}

function Replay({ id, ...hand }: Hand & { id: string }) {
  const { record, frames, game } = hand;
  const last = frames.length - 1;
  const { seq, playing, seek, toggle } = usePlayback(last);
  const seats = record.players.flatMap((player, seat) => (player ? seat : []));
  const [bottom, setBottom] = useState(seatAmong(record.players) ?? seats[0] ?? 0);
  const [dialog, setDialog] = useState<"share" | "mistakes" | null>(null);
  const checked = useMemo(() => auditOf(hand, id), []);
  const [attempt, setAttempt] = useState(0);
  const form = formOf(record.game, record.players.length, record.rules);
  const sides = form?.review ? game.reviewSides?.() : undefined;
  const loadReview = async () => (sides ? api.review(id) : undefined);
  const { value: review, error: reviewError } = useLoaded(loadReview, `${form?.id}/${attempt}`);

  const view = frames[seq] as GameView;
  const mover = view.last && record.players[view.last.seat];
  const caption = view.last?.move ? game.describeMove(view.last.move, view) : text.dealt;
  const chance = review?.chances[seq] ?? null;
  const judged = review?.moves.find((move) => move.seq === seq && move.mistake);
  const players = record.players.map(
    (player, seat) => player && { ...player, score: view.result?.scores[seat] },
  );

  const dock = (
    <div class="replay-dock">
      <div class="replay-caption" role="status">
        <p>
          {mover && <Who person={mover} />}
          <b>{caption}</b>
        </p>
        {judged && <p class="advice">{advice(game, judged)}</p>}
        {sides && chance !== null && <Chances sides={sides} chance={chance} />}
        {sides && !review && (
          <p class="help">{reviewError ? errorText(reviewError) : text.reviewing}</p>
        )}
      </div>
      <Timeline seq={seq} last={last} review={review} caption={caption} onSeek={seek} />
      <div class="replay-buttons" data-repeats>
        <IconButton icon="back" label={text.previous} onClick={() => seek(seq - 1)} />
        <IconButton
          icon={playing ? "pause" : "play"}
          class="play-button"
          label={playing ? text.pause : text.play}
          onClick={toggle}
        />
        <IconButton icon="forward" label={text.next} onClick={() => seek(seq + 1)} />
      </div>
    </div>
  );

  return (
    <Stage gameId={game.id} dock={dock} dockHeight={sides ? [8.6, 4.6] : [5.8, 4.6]}>
      <div class="stage-corner left">
        <IconButton icon="back" label={t.common.back} onClick={goBack} />
        <h1 class="replay-title">{t.history.replay}</h1>
      </div>
      <div class="stage-corner right">
        <FairBadge audit={checked} />
        <IconButton icon="share" label={t.common.share} onClick={() => setDialog("share")} />
      </div>
      <game.Board
        key={bottom}
        view={view}
        rules={record.rules}
        players={players}
        bottom={bottom}
        controls={null}
        deadline={null}
        isReplay
      />
      <div class="stage-corner bottom">
        {review && <Button onClick={() => setDialog("mistakes")}>{t.history.review}</Button>}
        {!review && !!reviewError && (
          <Button onClick={() => setAttempt(attempt + 1)}>{t.common.retry}</Button>
        )}
        <IconButton
          icon="turn"
          label={text.turnTable}
          onClick={() => setBottom(seats.find((seat) => seat > bottom) ?? seats[0] ?? 0)}
        />
      </div>
      {dialog === "share" && (
        <Dialog title={t.common.share} onClose={() => setDialog(null)}>
          <ShareLink url={absolute(links.hand(id))} help={text.shareHelp} />
        </Dialog>
      )}
      {dialog === "mistakes" && review && (
        <Dialog title={text.mistakes} onClose={() => setDialog(null)}>
          <Mistakes
            record={record}
            game={game}
            review={review}
            onSeek={(to) => {
              seek(to);
              setDialog(null);
            }}
          />
        </Dialog>
      )}
    </Stage>
  );
}

async function withAvatars(id: string): Promise<HandRecord> {
  const [record, { avatars }] = await Promise.all([api.record(id), api.avatars(id)]);
  const players = record.players.map(
    (player) => player && { ...player, ...avatars.find((each) => each.id === player.id) },
  );
  return { ...record, players };
}

async function loadFrames(id: string): Promise<GameView[]> {
  const { pages } = await loadPages(Number.POSITIVE_INFINITY, (cursor) => api.replay(id, cursor));
  return pages.flatMap(({ frames }) => frames);
}

export function ReplayPage({ id }: { id: string }) {
  const { value, error } = useLoaded(() => Promise.all([withAvatars(id), loadFrames(id)]));
  if (error) {
    const isUnknown = toRefusal(error).code === "not_found";
    return <Notice title={isUnknown ? text.missing : errorText(error)} />;
  }
  if (!value) return <Notice title={t.common.loading} />;
  const [record, frames] = value;
  const game = findGame(record.game);
  if (!game) return <Notice title={text.missing} />;
  return (
    <Company.Provider value={new Names(record.players)}>
      <Replay id={id} record={record} frames={frames} game={game} />
    </Company.Provider>
  );
}
