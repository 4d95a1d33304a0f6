// On iOS a page on the home screen has storage of its own. Newer versions copy our cookie into it.
// For the others, the address that the icon opens has the token in its hash, which reaches no log.
import { effect } from "@preact/signals";
import { absolute, links, redirect, route } from "../router";
import { store } from "../storage";
import { identity } from "./identity";

/** Only Apple's browsers have it: true on the home screen, and false in Safari. */
const { standalone } = navigator as { standalone?: boolean };

export const hasOwnStorage = standalone === true;

/** The token that the icon was made with, the first time that it is opened. */
export function takeInstalledToken(): string | null {
  const { page, subject } = route.peek();
  if (page !== "installed") return null;
  redirect(links.lobby);
  if (!hasOwnStorage || store.load("wasOpened")) return null;
  store.save("wasOpened", true);
  return /^[0-9a-f]{64}$/.test(subject) ? subject : null;
}

/** In Safari, keeps the manifest one that starts as the present player. No server sees it. */
export async function offerPlayerToHomeScreen() {
  const link = document.querySelector<HTMLLinkElement>("link[rel=manifest]");
  if (standalone !== false || !link) return;
  const plain = link.href;
  const manifest = await fetch(plain).then(
    (response) => response.json().catch(() => null),
    () => null,
  );
  if (!manifest) return;
  const whole = (path: string) => new URL(path, plain).href;
  const icons = manifest.icons.map((icon: { src: string }) => ({ ...icon, src: whole(icon.src) }));
  effect(() => {
    const token = identity.value?.token;
    const start_url = absolute(`#/installed/${token}`);
    const own = JSON.stringify({ ...manifest, icons, scope: whole("./"), start_url });
    link.href = token ? `data:application/manifest+json,${encodeURIComponent(own)}` : plain;
  });
}
