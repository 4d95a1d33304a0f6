// localStorage that never throws. Where it is missing or full, values last as long as the page.
import { effect, type Signal, signal } from "@preact/signals";

export interface Store {
  load<T>(key: string): T | null;
  /** Saving null removes the key. */
  save(key: string, value: unknown): void;
}

// Several servers may share one origin under different path prefixes.
const prefix = `paizhuo:${location.pathname.replace(/index\.html$/, "")}:`;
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

export function storedSignal<T>(key: string, fallback: T): Signal<T> {
  const stored = signal(store.load<T>(key) ?? fallback);
  effect(() => store.save(key, stored.value === fallback ? null : stored.value));
  return stored;
}
