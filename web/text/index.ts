// The client's words in Chinese and English. Each game keeps its own in its folder.
import { effect } from "@preact/signals";
import { toRefusal } from "../platform/api/refusal";
import { storedSignal } from "../platform/storage";
import { en } from "./en";
import { zh } from "./zh";

export type Language = "zh" | "en";

const browserLanguage = navigator.language.toLowerCase().startsWith("zh") ? "zh" : "en";
export const language = storedSignal<Language>("language", browserLanguage);

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
});

/** A dictionary that follows the language. A component that reads it is redrawn on a switch. */
export function localised<T extends object>(dictionaries: Record<Language, T>): T {
  return new Proxy(dictionaries.zh, {
    get: (_, key) => dictionaries[language.value][key as keyof T],
  });
}

export const t = localised({ zh, en });

export function errorText(error: unknown): string {
  const { code, message } = toRefusal(error);
  const text = t.errors[code] ?? t.common.failed;
  // Only the server's own message, which is in English, says which argument it was.
  return code === "bad_argument" && language.value === "en" ? `${text}: ${message}` : text;
}

/** A quick phrase reaches each player in their own language. */
export function translatePhrase(text: string): string {
  const index = Math.max(zh.chat.phrases.indexOf(text), en.chat.phrases.indexOf(text));
  return t.chat.phrases[index] ?? text;
}

/** A number with more than `digits` is rounded, as to 1.23M or 123万. */
export function brief(count: number, digits: number): string {
  if (count < 10 ** digits) return String(count);
  const options = { notation: "compact", maximumSignificantDigits: 3, useGrouping: false } as const;
  return count.toLocaleString(language.value, options);
}

export const signed = (points: number, digits = Infinity) =>
  (points > 0 ? "+" : points < 0 ? "−" : "") + brief(Math.abs(points), digits);

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export const dateTime = (ms: number) =>
  new Date(ms).toLocaleString(language.value, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
