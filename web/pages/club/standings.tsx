// Choosing a period and a game, and loading their standings.
import { useState } from "preact/hooks";
import { findGame, games, gameTitle } from "../../games/list";
import { clubs } from "../../platform/api/clubs";
import { offerOf } from "../../platform/api/offers";
import { storedSignal } from "../../platform/storage";
import { errorText, language, t } from "../../text";
import { Names } from "../../text/names";
import { Choice } from "../../ui/fields";
import { useLoaded } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { Company } from "../../ui/name";
import { TextDownload } from "../../ui/text-download";
import { useVisibleTicks } from "../common/polling";
import { type ClubProps, SLOW_POLL_MS } from "./club-props";
import { DAY_START_HOUR, lastDayOf, PERIODS, type Period, type Range, rangeOf } from "./periods";
import { Ranking } from "./ranking";
import { text } from "./text";

const ALL_GAMES = "";
const chosenPeriod = storedSignal<Period>("clubPeriod", "month");

function nameOf(period: Period, range: Range | null): string {
  if (!range) return text.standings.allTime;
  const spell = (date: Date, parts: Intl.DateTimeFormatOptions) =>
    date.toLocaleDateString(language.value, parts);
  const first = new Date(range.from);
  if (period === "month") return spell(first, { year: "numeric", month: "long" });
  const day = { month: "short", day: "numeric" } as const;
  if (period === "day") return spell(first, { ...day, year: "numeric", weekday: "short" });
  return `${spell(first, day)} – ${spell(lastDayOf(range), day)}`;
}

export function Standings({ club }: ClubProps) {
  const period = chosenPeriod.value;
  const [back, setBack] = useState(0);
  const [game, setGame] = useState(ALL_GAMES);
  const [formId, setFormId] = useState("");
  const forms = offerOf(game)?.forms ?? [];
  const form = forms.find(({ id }) => id === formId) ?? forms[0];
  const FormChoice = findGame(game)?.FormChoice;
  const range = rangeOf(period, Date.now(), back);
  const scope = { game: form?.id ?? (game || undefined), ...range };
  const subject = JSON.stringify(scope);
  const load = async () => {
    const asked = [clubs.standings(club.id, scope), clubs.totals(club.id, scope)] as const;
    const [{ standings }, totals] = await Promise.all(asked);
    return { subject, standings, totals };
  };
  const { value, error } = useLoaded(load, `${subject}/${useVisibleTicks(SLOW_POLL_MS)}`);
  // Figures are never shown under the heading of another period.
  const shown = value?.subject === subject ? value : null;
  const gameName = game && gameTitle({ game, form: form?.id });
  const title = [club.name, gameName, nameOf(period, range)].filter(Boolean).join(" ");

  return (
    <section class="club-standings" aria-label={text.views.standings}>
      <div class="club-filters unlabelled">
        <Choice
          label={text.standings.period}
          options={PERIODS}
          value={period}
          nameOf={(option) => text.standings.periods[option]}
          onChange={(option) => {
            chosenPeriod.value = option;
            setBack(0);
          }}
        />
        <Choice
          label={t.create.game}
          options={[ALL_GAMES, ...games.map(({ id }) => id)]}
          value={game}
          nameOf={(id) => findGame(id)?.text.name ?? text.standings.allGames}
          onChange={(id) => setGame(id)}
        />
        {FormChoice && form && (
          <FormChoice forms={forms} value={form} onChange={({ id }) => setFormId(id)} />
        )}
      </div>
      <div class="period-name">
        {range && (
          <IconButton
            icon="back"
            label={text.standings.earlier}
            onClick={() => setBack(back + 1)}
          />
        )}
        <h2 aria-live="polite">{nameOf(period, range)}</h2>
        {back > 0 && (
          <IconButton
            icon="forward"
            label={text.standings.later}
            onClick={() => setBack(back - 1)}
          />
        )}
      </div>
      {!shown && <p class="empty">{error ? errorText(error) : t.common.loading}</p>}
      {shown && !!error && <p class="help error">{errorText(error)}</p>}
      {shown?.standings.length === 0 && <p class="empty">{text.standings.none}</p>}
      {!!shown?.standings.length && (
        <Company.Provider value={new Names([...club.former, ...club.members, ...shown.standings])}>
          <Ranking standings={shown.standings} totals={shown.totals} />
          <TextDownload
            key={subject}
            label={text.standings.csv}
            fileName={`${title}.csv`}
            contents={() => clubs.csv(club.id, scope)}
          />
        </Company.Provider>
      )}
      <p class="help">{text.standings.help(DAY_START_HOUR)}</p>
    </section>
  );
}
