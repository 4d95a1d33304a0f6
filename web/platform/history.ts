// The browser's history, as a phone's Back button should find it: it closes a dialog before it
// leaves a page, and it returns to the place on the page that was left.
//
// A visit to a page has one entry, and a second, the cover, from the first time that a dialog opens.
// The cover stays when the dialog closes, since taking it back would race with the next link. Back
// then passes over both.

const RESTORE_SCROLL_MS = 3000;

interface Entry {
  /** How many of our visits lie before this one. */
  depth: number;
  isCover: boolean;
}

export interface Visit {
  depth: number;
  /** Reached by Back or Forward. */
  isReturn: boolean;
  /** What the page wants to find again on such a return. */
  memory: Map<string, unknown>;
}

const readEntry = (): Entry | undefined => history.state?.entry;

let entry = readEntry() ?? { depth: 0, isCover: false };
let address = location.href;
let isReturn = false;
let scrollFrame = 0;
const memories: Visit["memory"][] = [];
const layers: (() => void)[] = [];

export function presentVisit(): Visit {
  const memory = memories[entry.depth] ?? new Map();
  memories[entry.depth] = memory;
  return { depth: entry.depth, isReturn, memory };
}

/** Gives the present entry another address. */
export function replaceAddress(link: string) {
  history.replaceState({ ...history.state, entry }, "", link);
  address = location.href;
}

function cover() {
  if (entry.isCover) return;
  entry = { ...entry, isCover: true };
  history.pushState({ entry }, "");
}

/** Has Back call `close`, until the function that this returns is called. */
export function addLayer(close: () => void): () => void {
  layers.push(close);
  cover();
  return () => void layers.splice(layers.indexOf(close), 1);
}

export const isTopLayer = (close: () => void) => layers[layers.length - 1] === close;

/** The page may take a moment to load what makes it long enough. */
function scrollBackTo(top: number, until = performance.now() + RESTORE_SCROLL_MS) {
  cancelAnimationFrame(scrollFrame);
  window.scrollTo(0, top);
  if (top === 0 || performance.now() > until) return;
  scrollFrame = requestAnimationFrame(() => {
    if (Math.abs(window.scrollY - top) > 1) scrollBackTo(top, until);
  });
}

function moveWithinVisit(next: Entry) {
  const wentBack = entry.isCover && !next.isCover;
  entry = next;
  replaceAddress(address);
  if (!wentBack) return;
  const close = layers[layers.length - 1];
  if (!close) return history.back();
  if (layers.length > 1) cover();
  close();
}

/** Takes in what the browser has done. Returns whether that led to another visit. */
export function followBrowser(): boolean {
  const known = readEntry();
  if (known ? known.depth === entry.depth : location.href === address) {
    moveWithinVisit(known ?? entry);
    return false;
  }
  presentVisit().memory.set("scroll", window.scrollY);
  isReturn = known !== undefined;
  entry = known ?? { depth: entry.depth + 1, isCover: false };
  if (!isReturn) memories.length = entry.depth;
  replaceAddress(location.href);
  const top = Number(presentVisit().memory.get("scroll") ?? 0);
  scrollBackTo(0);
  // Once the page that is being left has gone.
  if (top > 0) scrollFrame = requestAnimationFrame(() => scrollBackTo(top));
  return true;
}

history.scrollRestoration = "manual";
replaceAddress(address);
for (const input of ["pointerdown", "wheel", "keydown"]) {
  window.addEventListener(input, () => cancelAnimationFrame(scrollFrame), { passive: true });
}
