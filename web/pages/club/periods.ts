// The stretches of time that standings cover, in the viewer's time zone.

/** A day begins at this hour, so that an evening that runs past midnight stays one evening. */
export const DAY_START_HOUR = 6;

export const PERIODS = ["day", "week", "month", "all"] as const;
export type Period = (typeof PERIODS)[number];

/** Milliseconds since 1970, `to` excluded. */
export interface Range {
  from: number;
  to: number;
}

/** The period that holds `now`, or the one `back` before it. Null for all time. */
export function rangeOf(period: Period, now: number, back = 0): Range | null {
  if (period === "all") return null;
  // By the calendar, never by adding hours: with daylight saving a day may have 23 or 25.
  const clock = new Date(now);
  const date = clock.getDate() - (clock.getHours() < DAY_START_HOUR ? 1 : 0);
  const today = new Date(clock.getFullYear(), clock.getMonth(), date, DAY_START_HOUR);
  const monday = today.getDate() - ((today.getDay() + 6) % 7);
  const on = (month: number, day: number) =>
    new Date(today.getFullYear(), month, day, DAY_START_HOUR).getTime();
  const start = (ahead: number) =>
    ({
      day: on(today.getMonth(), today.getDate() + ahead),
      week: on(today.getMonth(), monday + 7 * ahead),
      month: on(today.getMonth() + ahead, 1),
    })[period];
  return { from: start(-back), to: start(1 - back) };
}

/** The day on which a range's last evening begins. */
export function lastDayOf({ to }: Range): Date {
  const day = new Date(to);
  day.setDate(day.getDate() - 1);
  return day;
}
