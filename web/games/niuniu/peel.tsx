// 搓牌: the fifth card under a card back, which the player pushes away bit by bit.
import { useRef, useState } from "preact/hooks";
import { Card } from "../../cards/card-view";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { keepTouch } from "../../ui/gestures";
import { text } from "./text";

/** In card widths. A shorter push leaves the back where it is, to be pushed again. */
const FAR_ENOUGH = 0.6;

export function Peel({ card, onDone }: { card: string; onDone(): void }) {
  const [offset, setOffset] = useState({ x: 0, y: 0 });
  const grip = useRef<{ x: number; y: number } | null>(null);

  const hold = (event: PointerEvent) => {
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    grip.current = { x: event.clientX - offset.x, y: event.clientY - offset.y };
  };
  const push = ({ clientX, clientY }: PointerEvent) => {
    if (grip.current) setOffset({ x: clientX - grip.current.x, y: clientY - grip.current.y });
  };
  const release = (event: PointerEvent) => {
    grip.current = null;
    const width = (event.currentTarget as HTMLElement).offsetWidth;
    if (Math.hypot(offset.x, offset.y) > width * FAR_ENOUGH) onDone();
  };

  return (
    <Dialog title={text.peel} class="peel" onClose={onDone}>
      <div
        class="peel-cards"
        aria-hidden="true"
        onPointerDown={hold}
        onPointerMove={push}
        onPointerUp={release}
        onPointerCancel={release}
        onTouchMove={keepTouch}
      >
        <Card card={card} />
        <div
          style={{
            transform: `translate(${offset.x}px, ${offset.y}px) rotate(${offset.x / 14}deg)`,
          }}
        >
          <Card card={null} />
        </div>
      </div>
      <p class="help">{text.peelHelp}</p>
      <Button data-first onClick={onDone}>
        {text.flip}
      </Button>
    </Dialog>
  );
}
