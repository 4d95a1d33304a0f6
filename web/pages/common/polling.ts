import { useEffect, useState } from "preact/hooks";

export const POLL_MS = 4000;

/** A count that goes up every `ms` while the page is visible, when it becomes so, and online. */
export function useVisibleTicks(ms: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const tick = () => document.hidden || setTicks((count) => count + 1);
    const timer = setInterval(tick, ms);
    document.addEventListener("visibilitychange", tick);
    window.addEventListener("online", tick);
    return () => {
      clearInterval(timer);
      window.removeEventListener("online", tick);
      document.removeEventListener("visibilitychange", tick);
    };
  }, [ms]);
  return ticks;
}
