// An unseen slider over a drawing of its values. iOS moves a native one only by its thumb, so that
// serves keyboards and screen readers, and a finger is followed here from wherever it lands.

interface Props {
  value: number;
  max: number;
  label: string;
  /** What a screen reader says for the value. */
  valueText: string;
  onChange(value: number): void;
}

export function Slider({ value, max, label, valueText, onChange }: Props) {
  const follow = (event: PointerEvent) => {
    const area = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
    else if (!area.hasPointerCapture(event.pointerId)) return;
    const { left, width } = area.getBoundingClientRect();
    onChange(Math.round(max * Math.min(Math.max((event.clientX - left) / width, 0), 1)));
  };
  return (
    <div class="slider" onPointerDown={follow} onPointerMove={follow}>
      <input
        type="range"
        max={max}
        value={value}
        aria-label={label}
        aria-valuetext={valueText}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
