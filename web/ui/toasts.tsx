// Short messages: toasts for everyone, announcements for screen readers alone.
import { signal } from "@preact/signals";
import { errorText } from "../text";

const TOAST_MS = 3200;
const TOASTS_SHOWN = 3;
const ANNOUNCEMENTS_KEPT = 4;

const toasts = signal<{ text: string }[]>([]);
const announcements = signal<{ id: number; text: string }[]>([]);
let announced = 0;

export function showToast(text: string) {
  const shown = { text };
  const others = toasts.peek().filter((other) => other.text !== text);
  toasts.value = [...others, shown].slice(-TOASTS_SHOWN);
  setTimeout(() => {
    toasts.value = toasts.peek().filter((other) => other !== shown);
  }, TOAST_MS);
}

export const showError = (error: unknown) => showToast(errorText(error));

export function announce(text: string) {
  const all = [...announcements.peek(), { id: announced++, text }];
  announcements.value = all.slice(-ANNOUNCEMENTS_KEPT);
}

export function Toasts() {
  return (
    <>
      <div class="toasts" role="status">
        {toasts.value.map(({ text }) => (
          <p class="toast" key={text}>
            {text}
          </p>
        ))}
      </div>
      <div class="unseen" role="log">
        {announcements.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
