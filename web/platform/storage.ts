// localStorage that never throws. Where it is missing or full, values last as long as the page.
import { effect, type Signal, signal } from "@preact/signals";

export interface Store {
  load<T>(key: string): T | null;
  /** Saving null removes the key. */
  save(key: string, value: unknown): void;
}

// Several servers may share one origin under different path prefixes.
export const pagePath = location.pathname.replace(/index\.html$/, "");
const prefix = `paizhuo:${pagePath}:`;
const unsaved = new Map<string, string>();

export const store: Store = {
  load(key) {
    try {
      return JSON.parse(unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  },
  save(key, value) {
    try {
      if (value === null) localStorage.removeItem(prefix + key);
      else localStorage.setItem(prefix + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, JSON.stringify(value));
    }
  },
};

/** For this tab alone: it outlasts a reload, and goes when the tab is closed. */
export const tabStore: Store = {
  load(key) {
    try {
      return JSON.parse(sessionStorage.getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  },
  save(key, value) {
    try {
      if (value === null) sessionStorage.removeItem(prefix + key);
      else sessionStorage.setItem(prefix + key, JSON.stringify(value));
    } catch {
      // Whoever saved it still has it, for as long as the page lasts.
    }
  },
};

store.save("probe", true);
export const storageWorks = !unsaved.has("probe");
store.save("probe", null);

/** The same in every tab. */
export function storedSignal<T>(key: string, fallback: T): Signal<T> {
  let inStore = store.load<T>(key) ?? fallback;
  const stored = signal(inStore);
  // Writing back what was only read could undo what another tab has written since.
  effect(() => {
    if (stored.value === inStore) return;
    inStore = stored.value;
    store.save(key, inStore === fallback ? null : inStore);
  });
  const read = () => {
    const value = store.load<T>(key) ?? fallback;
    if (JSON.stringify(value) === JSON.stringify(inStore)) return;
    inStore = value;
    stored.value = value;
  };
  window.addEventListener("storage", (event) => event.key === prefix + key && read());
  // A page that was frozen, or kept for the Back button, has missed those events.
  document.addEventListener("visibilitychange", read);
  return stored;
}
