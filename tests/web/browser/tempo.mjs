// The page ignores a tap that comes sooner than a person could have meant it, and a test is quicker
// than any person. So its taps and keys are stamped with the times at which a person's would come.

/**
 * Runs in the page, at any time before the first tap. Each tap or key then comes a second after all
 * that went before it, unless `window.nextTap` has `{after}`, the milliseconds since the last one,
 * or `{at}`, a time.
 */
export function keepHumanTempo() {
  let last = 0;
  const stamp = (event) => {
    const { after, at } = window.nextTap ?? {};
    window.nextTap = null;
    last = at ?? (after ? last + after : Math.max(last, performance.now()) + 1000);
    Object.defineProperty(event, "timeStamp", { value: last });
  };
  // By these times a control has long arrived, so the driver need not wait for it.
  new MutationObserver((changes) => {
    for (const { target } of changes) target.removeAttribute("data-arriving");
  }).observe(document, { subtree: true, attributeFilter: ["data-arriving"] });
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, stamp, true);
}
