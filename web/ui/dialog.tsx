// A modal sheet of paper. Older browsers have no <dialog>, so it keeps the focus by itself.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { addLayer, isTopLayer } from "../platform/history";
import { t } from "../text";
import { Button } from "./button";
import { classes } from "./classes";
import { IconButton } from "./icon";

interface Props {
  title: string;
  class?: string;
  children: ComponentChildren;
  /** Stays in sight while the rest scrolls. */
  footer?: ComponentChildren;
  onClose(): void;
}

/** What a dialog must not hide. It stands in the head, on a button that closes the dialog. */
export const Summons = createContext<ComponentChildren>(null);

const FOCUSABLE = "a[href], button:not(:disabled), input, summary, [tabindex='0']";

function keepTabInside(dialog: HTMLElement, event: KeyboardEvent) {
  const stops = [...dialog.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const [edge, other] = event.shiftKey ? [stops[0], stops.pop()] : [stops.pop(), stops[0]];
  const active = document.activeElement;
  if (active !== edge && active !== dialog && dialog.contains(active)) return;
  event.preventDefault();
  (other ?? edge)?.focus();
}

export function Dialog({ title, class: extra, children, footer, onClose }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  const close = useRef(onClose);
  close.current = onClose;
  const titleId = useId();
  const summons = useContext(Summons);

  useLayoutEffect(() => {
    const dialog = sheet.current as HTMLDivElement;
    const opener = document.activeElement as HTMLElement | null;
    const layer = () => close.current();
    const removeLayer = addLayer(layer);
    const onKey = (event: KeyboardEvent) => {
      if (!isTopLayer(layer)) return;
      if (event.key === "Escape") close.current();
      if (event.key === "Tab") keepTabInside(dialog, event);
    };
    (dialog.querySelector<HTMLElement>("[data-first]") ?? dialog).focus();
    window.addEventListener("keydown", onKey);
    return () => {
      removeLayer();
      window.removeEventListener("keydown", onKey);
      opener?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <div class="overlay">
      <div class="backdrop" aria-hidden="true" onClick={onClose} />
      <div
        ref={sheet}
        class={classes("dialog paper", extra)}
        role="dialog"
        aria-modal="true"
        aria-labelledby={titleId}
        tabIndex={-1}
      >
        <div class="dialog-head">
          <h2 id={titleId}>{title}</h2>
          {summons && (
            <Button primary class="summons" onClick={onClose}>
              {summons}
            </Button>
          )}
          <IconButton icon="close" label={t.common.close} onClick={onClose} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
        <div class="dialog-body" tabIndex={0}>
          {children}
        </div>
        {footer && <div class="dialog-foot">{footer}</div>}
      </div>
    </div>
  );
}
