// The expected times are written with the offsets that each zone had on that day.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lastDayOf, type Period, rangeOf } from "../../../../web/pages/club/periods";

function check(zone: string, cases: [Period, string, string, string, number?][]) {
  process.env.TZ = zone;
  for (const [period, now, from, to, back] of cases) {
    const expected = { from: Date.parse(from), to: Date.parse(to) };
    assert.deepEqual(rangeOf(period, Date.parse(now), back), expected, `${period} at ${now}`);
  }
}

test("an evening that runs past midnight stays one evening, up to six in the morning", () => {
  const friday = ["2026-05-15T06:00+08:00", "2026-05-16T06:00+08:00"] as const;
  check("Asia/Shanghai", [
    ["day", "2026-05-15T06:00+08:00", ...friday],
    ["day", "2026-05-15T21:30+08:00", ...friday],
    ["day", "2026-05-16T00:00+08:00", ...friday],
    ["day", "2026-05-16T05:59:59.999+08:00", ...friday],
    ["day", "2026-05-16T06:00+08:00", ...friday, 1],
  ]);
});

test("the last evening of a week, month or year ends in it", () => {
  check("Asia/Shanghai", [
    ["week", "2026-05-18T01:00+08:00", "2026-05-11T06:00+08:00", "2026-05-18T06:00+08:00"],
    ["week", "2026-05-18T06:00+08:00", "2026-05-18T06:00+08:00", "2026-05-25T06:00+08:00"],
    ["week", "2027-01-01T20:00+08:00", "2026-12-28T06:00+08:00", "2027-01-04T06:00+08:00"],
    ["month", "2027-01-01T02:00+08:00", "2026-12-01T06:00+08:00", "2027-01-01T06:00+08:00"],
    ["day", "2028-03-01T02:00+08:00", "2028-02-29T06:00+08:00", "2028-03-01T06:00+08:00"],
  ]);
});

test("earlier periods go by the calendar", () => {
  check("Asia/Kolkata", [
    ["month", "2026-03-31T20:00+05:30", "2026-02-01T06:00+05:30", "2026-03-01T06:00+05:30", 1],
    ["month", "2026-01-31T20:00+05:30", "2025-11-01T06:00+05:30", "2025-12-01T06:00+05:30", 2],
    ["week", "2026-01-04T20:00+05:30", "2025-12-22T06:00+05:30", "2025-12-29T06:00+05:30", 1],
  ]);
});

test("a night on which the clocks change is an hour shorter or longer", () => {
  check("America/New_York", [
    ["day", "2026-03-08T05:30-04:00", "2026-03-07T06:00-05:00", "2026-03-08T06:00-04:00"],
    ["day", "2026-03-08T06:00-04:00", "2026-03-08T06:00-04:00", "2026-03-09T06:00-04:00"],
    ["day", "2026-11-01T01:30-04:00", "2026-10-31T06:00-04:00", "2026-11-01T06:00-05:00"],
    ["day", "2026-11-01T05:30-05:00", "2026-10-31T06:00-04:00", "2026-11-01T06:00-05:00"],
    ["week", "2026-03-04T20:00-05:00", "2026-03-02T06:00-05:00", "2026-03-09T06:00-04:00"],
    ["month", "2026-11-01T01:30-05:00", "2026-10-01T06:00-04:00", "2026-11-01T06:00-05:00"],
  ]);
  // Chile skips midnight itself, and Lord Howe Island moves by half an hour.
  check("America/Santiago", [
    ["day", "2024-09-08T01:30-03:00", "2024-09-07T06:00-04:00", "2024-09-08T06:00-03:00"],
  ]);
  check("Australia/Lord_Howe", [
    ["day", "2024-10-06T05:45+11:00", "2024-10-05T06:00+10:30", "2024-10-06T06:00+11:00"],
  ]);
});

test("a week's last day is its Sunday, and all time has no bounds", () => {
  process.env.TZ = "Europe/Berlin";
  const week = rangeOf("week", Date.parse("2026-03-25T20:00+01:00"));
  assert.equal(week && lastDayOf(week).toDateString(), "Sun Mar 29 2026");
  assert.equal(rangeOf("all", 0), null);
});
