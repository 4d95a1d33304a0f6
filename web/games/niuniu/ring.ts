// Where the seats stand round the oval.
import type { Room } from "../../board/stage";

/** In em, from the board's top left corner to the middle of a seat. */
export interface Spot {
  x: number;
  y: number;
}

export interface Ring {
  /** The others in playing order, from the viewer's right. */
  spots: Spot[];
  own: Spot;
  middle: Spot;
  /** How much larger than usual the seats may be drawn. */
  scale: number;
}

const SEAT_WIDTH = 8;
const SEAT_HEIGHT = 6.1;

/** For each number of others, how many sit along the top. The rest share the two sides. */
const ON_TOP = {
  portrait: [0, 1, 0, 1, 0, 1, 0, 1, 0, 1],
  landscape: [0, 1, 2, 1, 2, 3, 2, 3, 4, 3],
};

/** The middles of `count` equal parts of a stretch. */
const spread = (count: number, from: number, to: number) =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * (i + 0.5)) / count);

export function ringOf(others: number, { portrait, width, height }: Room): Ring {
  const onTop = ON_TOP[portrait ? "portrait" : "landscape"][others] ?? 0;
  const onSide = (others - onTop) / 2;
  const spare = portrait ? 0 : Math.max(0, height - 26);
  const sideTop = portrait ? 4.4 + (onTop > 0 && onSide < 4 ? 5 : 0) : 2.9 + spare * 0.3;
  const sideEnd = portrait ? height - 14.2 : height - 2.9 - spare * 0.3;
  const fits = Math.min(
    (sideEnd - sideTop) / Math.max(onSide, 1) / SEAT_HEIGHT,
    portrait ? (onSide < 4 ? width / 21.5 : width / 24.4) : Math.min(width / 50, height / 24),
  );
  const scale = Math.min(fits, others > 6 ? 1.1 : 1.2);

  const edge = (SEAT_WIDTH * scale) / 2 + (portrait ? 0.3 : Math.max(0.6, (width - 50) * 0.15));
  const rows = spread(onSide, sideTop, sideEnd);
  // In landscape the ends of each side bend inward with the oval.
  const bend = (y: number) =>
    portrait ? 0 : ((2 * (y - sideTop)) / (sideEnd - sideTop) - 1) ** 2 * (width - 45) * 0.27;
  const topY = (SEAT_HEIGHT * scale) / 2 + (portrait ? 2.7 : 0.7 + spare * 0.16);
  const topMargin = portrait ? 0 : Math.max(8.5, width * (onSide > 1 ? 0.2 : 0.16));
  return {
    spots: [
      ...[...rows].reverse().map((y) => ({ x: width - edge - bend(y), y })),
      ...spread(onTop, width - topMargin, topMargin).map((x) => ({ x, y: topY })),
      ...rows.map((y) => ({ x: edge + bend(y), y })),
    ],
    own: { x: width / 2, y: height - 6 },
    middle: {
      x: width / 2,
      y: portrait ? (height - 6) / 2 : Math.min(height * 0.42, height - 15.7),
    },
    scale,
  };
}
