import { useEffect, useRef, useState } from "preact/hooks";
import { isPassing } from "../platform/api/refusal";
import { route } from "../platform/router";
import { showError } from "./toasts";

const RETRY_MS = 4000;

export interface Loaded<T> {
  value?: T;
  error?: unknown;
}

/** After each new `failure`, calls `retry` in a moment, or as soon as the network is back. */
export function useRetry(retry: () => void, failure: unknown) {
  useEffect(() => {
    if (!failure) return;
    const tryAgain = () => document.hidden || retry();
    const timer = setTimeout(tryAgain, RETRY_MS);
    window.addEventListener("online", tryAgain);
    document.addEventListener("visibilitychange", tryAgain);
    return () => {
      clearTimeout(timer);
      window.removeEventListener("online", tryAgain);
      document.removeEventListener("visibilitychange", tryAgain);
    };
  }, [failure]);
}

/**
 * Loads again whenever `key` changes, showing the earlier answer meanwhile, and for as long as the
 * server cannot be reached.
 */
export function useLoaded<T>(load: () => Promise<T>, key: unknown = null): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const [retries, setRetries] = useState(0);
  const count = useRef({ asked: 0, answered: 0 }).current;
  useEffect(() => {
    const number = ++count.asked;
    // An answer counts though a later request is under way, or a slow network would never show one.
    const take = (answer: Loaded<T>) => {
      if (number < count.answered) return;
      count.answered = number;
      setLoaded(({ value }) => ({ value, ...answer }));
    };
    load().then(
      (value) => take({ value }),
      (error) => take({ error }),
    );
  }, [key, retries]);
  useRetry(() => setRetries((done) => done + 1), isPassing(loaded.error) && loaded.error);
  return loaded;
}

/** State that the Back button finds as it was left. */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const { memory } = route.peek();
  const [value, setValue] = useState((memory.get(name) ?? initial) as T);
  const set = (next: T) => {
    memory.set(name, next);
    setValue(next);
  };
  return [value, set];
}

/** Runs one piece of work at a time, so that a double tap makes one table, and shows failures. */
export function useTask(): (work: () => Promise<unknown>) => Promise<void> {
  const busy = useRef(false);
  return async (work) => {
    if (busy.current) return;
    busy.current = true;
    await work().catch(showError);
    busy.current = false;
  };
}

/** Calls `action` once, `ms` after `key` has changed, unless `ms` is null. */
export function useTimeout(action: () => void, ms: number | null, key: unknown) {
  const latest = useRef(action);
  latest.current = action;
  useEffect(() => {
    if (ms === null) return;
    const timer = setTimeout(() => latest.current(), ms);
    return () => clearTimeout(timer);
  }, [ms, key]);
}

/** Keys pressed on the page, but not into a field or under a dialog. `handle` says if it took it. */
export function useShortcuts(handle: (key: string, target: HTMLElement) => boolean) {
  const latest = useRef(handle);
  latest.current = handle;
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as HTMLElement;
      if (event.ctrlKey || event.metaKey || event.altKey || target.tagName === "INPUT") return;
      if (document.querySelector("[aria-modal]")) return;
      if (!latest.current(event.key.toLowerCase(), target)) return;
      event.preventDefault();
      // Whoever plays by shortcuts means the next Enter for the cards, not for a menu button.
      if (target.closest(".stage-corner")) target.blur();
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
