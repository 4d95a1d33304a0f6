import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

let usesKeyboard = false;
window.addEventListener("keydown", () => (usesKeyboard = true));
window.addEventListener("pointerdown", () => (usesKeyboard = false));

/** The buttons of one turn. A keyboard whose last button has gone finds its focus here. */
export function Actions({ children }: { children: ComponentChildren }) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!usesKeyboard || document.activeElement !== document.body) return;
    const buttons = row.current;
    (buttons?.querySelector<HTMLElement>(".primary") ?? buttons?.querySelector("button"))?.focus();
  }, []);
  return (
    <div ref={row} class="actions">
      {children}
    </div>
  );
}
