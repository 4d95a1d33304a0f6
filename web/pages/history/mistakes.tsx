import type { Game } from "../../board/game";
import type { HandRecord, Person, Review, ReviewedMove } from "../../platform/api/types";
import { percent } from "../../text";
import { Who } from "../../ui/name";
import { text } from "./text";

export const advice = (game: Game, { best, loss }: ReviewedMove) =>
  text.better(game.describeMove(best), percent(loss));

interface Props {
  record: HandRecord;
  game: Game;
  review: Review;
  onSeek(seq: number): void;
}

/** The moves of a review that cost the most, each leading to its place in the replay. */
export function Mistakes({ record, game, review, onSeek }: Props) {
  const mistakes = review.moves.filter(({ mistake }) => mistake);
  return (
    <>
      <p class="help">{text.reviewHelp}</p>
      {mistakes.length === 0 && <p class="empty">{text.noMistakes}</p>}
      {mistakes.map((move) => (
        <button
          type="button"
          key={move.seq}
          class="panel costly-move"
          onClick={() => onSeek(move.seq)}
        >
          <span class="help">
            {text.move(move.seq)}
            <Who person={record.players[move.seat] as Person} />
          </span>
          <b>{game.describeMove(move.move)}</b>
          <span class="advice">{advice(game, move)}</span>
        </button>
      ))}
    </>
  );
}
