const SHIELD = "M12 3l7.500 3v5.500c0 4.500-3 8-7.500 9.500-4.500-1.500-7.500-5-7.500-9.500V6z";

/** Strokes on a grid of 24. */
const PATHS = {
  back: "M14.500 5l-7 7 7 7",
  forward: "M9.500 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  check: "M5 12.500l4.500 4.500L19 7.500",
  menu: "M5 7h14M5 12h14M5 17h14",
  chat: "M6 5h12a2 2 0 012 2v8a2 2 0 01-2 2h-6l-4.500 3.500V17H6a2 2 0 01-2-2V7a2 2 0 012-2zM9 11h.01M12 11h.01M15 11h.01",
  hash: "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15",
  book: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2zM12 7v13",
  chart: "M5 20v-7M12 20V5M19 20V10",
  sheet: "M5 4h14v16H5zM5 9.500h14M5 15h14M10 4v16",
  lock: "M6 11h12v9H6zM8.500 11V8a3.500 3.500 0 017 0v3",
  eye: "M2.500 12C5 7.500 8.500 6 12 6s7 1.500 9.500 6C19 16.500 15.500 18 12 18s-7-1.500-9.500-6zM14.500 12a2.500 2.500 0 11-5 0 2.500 2.500 0 015 0z",
  bot: "M7 8h10a3 3 0 013 3v5a3 3 0 01-3 3H7a3 3 0 01-3-3v-5a3 3 0 013-3zM12 8V4.500M9 12.500v1.500M15 12.500v1.500",
  invite:
    "M13.500 8a3.500 3.500 0 11-7 0 3.500 3.500 0 017 0zM3.500 20c.5-7 12.500-7 13 0M19 8v6M16 11h6",
  person: "M15.500 8a3.500 3.500 0 11-7 0 3.500 3.500 0 017 0zM5 20c.5-7 13.500-7 14 0",
  people:
    "M12.500 8a3.500 3.500 0 11-7 0 3.500 3.500 0 017 0zM2.500 20c.5-7 12.500-7 13 0M15.500 4.700a3.500 3.500 0 010 6.600M18 15c2 .8 3.300 2.500 3.500 5",
  share: "M12 15V4M8 7.500L12 4l4 3.500M5 13v7h14v-7",
  download: "M12 4v11M8 11.500l4 3.500 4-3.500M5 20h14",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  turn: "M19 12a7 7 0 11-2.500-5.400M17 3v4h-4",
  play: "M8 5l11 7-11 7z",
  pause: "M8.500 5v14M15.500 5v14",
  shield: SHIELD,
  shieldCheck: `${SHIELD}M8.700 12l2.400 2.400 4.300-4.600`,
  shieldAlert: `${SHIELD}M12 8v4.500M12 16h.01`,
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  class?: string;
  onClick(): void;
}

export function IconButton({ icon, label, class: extra = "", onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class={`icon-button ${extra}`}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
