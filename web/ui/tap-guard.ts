// Keeps a tap from a control that it was not meant for. It works on the whole document, so no
// control has to ask for it. Those that are for quick repeated taps lie in a `data-repeats`.

/** Nobody sees a control and aims at it in less. */
const REACTION_MS = 350;
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 32;

const CONTROL = "a, button, label, summary, [type=checkbox], [type=radio], .backdrop";
/** The keys that make a move, and could make the next one too. */
const DECIDING_KEYS = ["enter", "p"];

/** When each node came onto the page, and when a control last changed its words. */
const appearedAt = new WeakMap<Node, number>();
let lastTap: { at: number; x: number; y: number; target: Element } | null = null;
let tappedAt = -DOUBLE_TAP_MS;
let lastKey: { at: number; key: string } | null = null;
/** The tap that is going on. */
let tap: { at: number; isStray: boolean } | null = null;

/** Controls that take no tap yet, and until when. They do not light up under a finger either. */
const arriving = new Map<Element, number>();

function holdBack(control: Element, now: number) {
  if (repeaterOf(control) || control.matches(".backdrop")) return;
  const until = Math.max(now + REACTION_MS, tappedAt + DOUBLE_TAP_MS);
  arriving.set(control, until);
  control.setAttribute("data-arriving", "");
  setTimeout(() => {
    if (arriving.get(control) !== until) return;
    arriving.delete(control);
    control.removeAttribute("data-arriving");
  }, until - now);
}

/** Such a tap falls through to whatever lies below, for which it was not meant either. */
function isOnArriving({ clientX: x, clientY: y }: PointerEvent, at: number): boolean {
  return Array.from(arriving).some(([control, until]) => {
    if (at >= until || !control.hasAttribute("data-arriving")) return false;
    const box = control.getBoundingClientRect();
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
  });
}

function noteChanges(changes: MutationRecord[]) {
  const now = performance.now();
  for (const { type, target, addedNodes } of changes) {
    const element = type === "characterData" ? target.parentElement : (target as Element);
    const control = element?.closest(CONTROL);
    if (control) {
      appearedAt.set(control, now);
      holdBack(control, now);
    }
    for (const node of Array.from(addedNodes)) {
      appearedAt.set(node, now);
      if (!(node instanceof Element)) continue;
      for (const each of [node, ...Array.from(node.querySelectorAll(CONTROL))])
        if (each.matches(CONTROL)) holdBack(each, now);
    }
  }
}

const repeaterOf = (target: Element) => target.closest("[data-repeats]");

function isTooNew(target: Element, at: number): boolean {
  const control = repeaterOf(target) ? null : target.closest(CONTROL);
  for (let node: Node | null = control; node; node = node.parentNode) {
    if (at < (appearedAt.get(node) ?? -REACTION_MS) + REACTION_MS) return true;
  }
  return false;
}

function isSecondOfTwo({ timeStamp, clientX, clientY }: PointerEvent, target: Element): boolean {
  if (!lastTap || timeStamp - lastTap.at >= DOUBLE_TAP_MS) return false;
  if (Math.hypot(clientX - lastTap.x, clientY - lastTap.y) > FINGER_PX) return false;
  const repeater = repeaterOf(target);
  if (repeater) return repeater !== repeaterOf(lastTap.target);
  // Two clicks on text select a word.
  return target !== lastTap.target || target.closest(CONTROL) !== null;
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

function onPointerDown(event: PointerEvent) {
  const target = event.target as Element;
  // After a sleep, some browsers stamp events by a clock that has fallen behind the page's.
  const at = Math.max(event.timeStamp, performance.now());
  tap = {
    at,
    isStray: isSecondOfTwo(event, target) || isTooNew(target, at) || isOnArriving(event, at),
  };
  if (!tap.isStray) tappedAt = performance.now();
  lastKey = null;
  // Only a tap that was taken starts the wait, or someone who keeps tapping would never be served.
  if (tap.isStray) event.stopPropagation();
  else lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, target };
}

function onClick(event: MouseEvent) {
  // The control may also have changed while the finger was down.
  if (tap && (tap.isStray || isTooNew(event.target as Element, tap.at))) swallow(event);
  tap = null;
}

function onKeyDown(event: KeyboardEvent) {
  const target = event.target as Element;
  // A browser that fills in a form sends this event without a key.
  const key = event.key?.toLowerCase();
  const isAgain =
    event.repeat || (lastKey?.key === key && event.timeStamp - lastKey.at < DOUBLE_TAP_MS);
  const isText = event.isComposing || (target.tagName === "INPUT" && key !== "enter");
  const repeats = key === "enter" && repeaterOf(target);
  tap = null;
  if (isAgain && DECIDING_KEYS.includes(key) && !isText && !repeats) swallow(event);
  else lastKey = event.isComposing ? null : { at: event.timeStamp, key };
}

export function guardTaps(root: Element) {
  new MutationObserver(noteChanges).observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["href"],
  });
  document.addEventListener("pointerdown", onPointerDown, true);
  // A scroll is no tap.
  document.addEventListener("pointercancel", () => (tap = lastTap = null), true);
  // It would take the focus from the field that the first tap has opened.
  document.addEventListener("mousedown", (event) => tap?.isStray && swallow(event), true);
  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", onKeyDown, true);
}
