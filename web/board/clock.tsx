import { useEffect, useState } from "preact/hooks";
import { t } from "../text";
import { classes } from "../ui/classes";
import { useTimeout } from "../ui/hooks";
import { playSound } from "../ui/sound";

const HURRY_SECONDS = 5;

export function Clock({ deadline, own = false }: { deadline: number | null; own?: boolean }) {
  const [ticks, setTicks] = useState(0);
  const msLeft = deadline === null ? 0 : Math.max(0, deadline - performance.now());
  const seconds = Math.ceil(msLeft / 1000);
  const hurry = deadline !== null && seconds <= HURRY_SECONDS;
  useTimeout(() => setTicks(ticks + 1), msLeft > 0 ? (msLeft % 1000) + 10 : null, ticks);
  useEffect(() => {
    if (own && hurry && seconds > 0) playSound("tick");
  }, [seconds]);
  if (deadline === null) return null;
  return (
    <span
      class={classes("clock", hurry && "hurry")}
      role="timer"
      aria-label={t.table.secondsLeft(seconds)}
    >
      {seconds > 99 ? <small>{seconds}</small> : seconds}
    </span>
  );
}
