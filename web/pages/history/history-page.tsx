import type { Game } from "../../board/game";
import { findGame, games, gameTitle } from "../../games/list";
import { api } from "../../platform/api/http";
import { identity } from "../../platform/api/identity";
import type { OwnHand, Stat } from "../../platform/api/types";
import { links } from "../../platform/router";
import { dateTime, errorText, percent, t } from "../../text";
import { Names } from "../../text/names";
import { Button } from "../../ui/button";
import { useLoaded, useRemembered } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { Name } from "../../ui/name";
import { Points } from "../../ui/points";
import { Page } from "../common/page";
import { loadPages } from "../common/paging";
import { text } from "./text";

function FormStats({ game, form, stats }: { game: Game; form: string; stats: Stat[] }) {
  const sum = (key: "hands" | "wins" | "points") => stats.reduce((all, one) => all + one[key], 0);
  if (sum("hands") === 0) return null;
  return (
    <section class={`game-stats night ${game.id}`}>
      <h2>{gameTitle({ game: game.id, form })}</h2>
      <dl class="figures">
        <div>
          <dt>{text.winRate}</dt>
          <dd>{percent(sum("wins") / sum("hands"))}</dd>
        </div>
        <div>
          <dt>{t.create.hands}</dt>
          <dd>{sum("hands")}</dd>
        </div>
        <div>
          <dt>{t.common.points}</dt>
          <dd>
            <Points value={sum("points")} />
          </dd>
        </div>
      </dl>
      {stats.map(
        ({ role, wins, hands }) =>
          role && (
            <p class="role-stat" key={role}>
              <span>{game.text.roles[role]}</span>
              <span class="bar">
                <span style={{ width: percent(wins / hands) }} />
              </span>
              <span class="help">{text.record(wins, hands)}</span>
            </p>
          ),
      )}
    </section>
  );
}

function HandRow({ hand }: { hand: OwnHand }) {
  const game = findGame(hand.game);
  if (!game) return null;
  const others = hand.players.flatMap((player, seat) => (seat !== hand.seat && player) || []);
  const facts = [gameTitle(hand), game.text.roles[hand.role ?? ""]];
  return (
    <li>
      <a class="table-row panel" href={links.hand(hand.id)}>
        <span class={`game-mark night ${game.id}`} aria-hidden="true">
          {game.mark}
        </span>
        <div>
          <b>{facts.filter(Boolean).join(" · ")}</b>
          <p class="help">
            <Name>{`${dateTime(hand.finishedAt)} · ${new Names(hand.players).list(others)}`}</Name>
          </p>
        </div>
        <Points value={hand.scores[hand.seat] ?? 0} />
        <Icon name="forward" />
      </a>
    </li>
  );
}

function Hands({ hands, onMore }: { hands: OwnHand[]; onMore?(): void }) {
  if (hands.length === 0) return <p class="empty">{text.empty}</p>;
  return (
    <>
      <h2 class="section-title">{text.recent}</h2>
      <ul class="table-rows">
        {hands.map((hand) => (
          <HandRow key={hand.id} hand={hand} />
        ))}
      </ul>
      {onMore && <Button onClick={onMore}>{t.common.more}</Button>}
    </>
  );
}

function OwnHistory() {
  const [count, setCount] = useRemembered("pages", 1);
  const load = () => Promise.all([api.stats(), loadPages(count, api.ownHands)]);
  const { value, error } = useLoaded(load, count);
  if (!value) return <p class="empty">{error ? errorText(error) : t.common.loading}</p>;
  const [{ stats }, { pages, hasMore }] = value;
  return (
    <>
      <div class="game-tiles">
        {games.flatMap((game) =>
          [...new Set(stats.filter((one) => one.game === game.id).map(({ form }) => form))].map(
            (form) => (
              <FormStats
                key={form}
                game={game}
                form={form}
                stats={stats.filter((one) => one.form === form)}
              />
            ),
          ),
        )}
      </div>
      <Hands
        hands={pages.flatMap(({ hands }) => hands)}
        onMore={hasMore ? () => setCount(pages.length + 1) : undefined}
      />
      {!!error && <p class="help error">{errorText(error)}</p>}
    </>
  );
}

export function HistoryPage() {
  return (
    <Page title={t.lobby.history}>
      {identity.value ? <OwnHistory /> : <p class="empty">{text.empty}</p>}
    </Page>
  );
}
