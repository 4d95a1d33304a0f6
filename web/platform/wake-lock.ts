/**
 * Keeps the screen on until the returned function is called. Browsers offer this only on HTTPS and
 * localhost, and may refuse, as to save a low battery; the screen then dims as it always does.
 */
export function keepAwake(): () => void {
  let isWanted = true;
  let held: WakeLockSentinel | undefined;
  let isAsking = false;
  const ask = async () => {
    if (!("wakeLock" in navigator) || document.hidden || isAsking || held?.released === false)
      return;
    isAsking = true;
    held = await navigator.wakeLock.request("screen").catch(() => undefined);
    isAsking = false;
    if (!isWanted) void held?.release();
  };
  // The lock ends when the page is hidden, and Safari may give one only during a tap.
  const occasions = ["visibilitychange", "click"];
  for (const name of occasions) document.addEventListener(name, ask);
  void ask();
  return () => {
    isWanted = false;
    for (const name of occasions) document.removeEventListener(name, ask);
    void held?.release();
  };
}
