// The avatars, on a grid of 48 whose x runs from -24. Each shape is drawn with its mirror image.
// Players store a figure's place in the list, so add new ones at the end, and to AVATARS in C.

/** Filled, or a line if it has a width. */
export type Shape = [colour: string, path: string, width?: number];

export interface Figure {
  ground: string;
  shapes: Shape[];
}

const INK = "#20242e";
const WHITE = "#fffaf0";
const PINK = "#f59aa4";
const RED = "#d6372b";
const GOLD = "#ffc93c";

const oval = (x: number, y: number, across: number, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

const eyes = (x: number, y: number): Shape => [INK, oval(x, y, 1.9, 2.2)];
const line = (path: string, colour = INK): Shape => [colour, path, 1.4];
const muzzle = (y: number): Shape[] => [[INK, oval(0, y, 2.2, 1.5)], line(`M0 ${y + 1}q0 4 4 2.5`)];
const figure = (ground: string, ...shapes: Shape[]): Figure => ({ ground, shapes });

export const FIGURES = {
  tiger: figure(
    "#1f6f78",
    ["#f7931e", oval(12, 13, 5) + oval(0, 27, 18, 16)],
    [INK, `${oval(12.5, 12.5, 2.2)}M18 25l-6 2 6 2zM17 31l-5 1 3.5 3z`],
    [WHITE, oval(0, 35, 9, 7)],
    line("M0 14v7M0 14h4M0 17.5h3M0 21h4.5"),
    eyes(7, 26),
    ...muzzle(32),
  ),
  panda: figure(
    "#7cc35a",
    [INK, oval(12.5, 13, 5.5)],
    [WHITE, oval(0, 27, 17.5, 15.5)],
    [INK, "M6.5 25l2.5 3", 8],
    [WHITE, oval(7, 25.5, 1.5)],
    ...muzzle(33),
  ),
  rabbit: figure(
    "#e2568d",
    [WHITE, "M5 22L8 7", 8],
    [PINK, "M6 18L8 8", 3],
    [WHITE, oval(0, 32, 15, 13)],
    [PINK, oval(10, 35, 2.8, 2) + oval(0, 34, 1.8, 1.3)],
    eyes(6, 30),
    line("M0 35.5q0 3.5 3.5 2"),
  ),
  fox: figure(
    "#2b3a7c",
    ["#f0642a", "M3 16L15 5l3 23L0 43l-18-15L-3 16z"],
    [INK, "M9 15l5-5 1 9z"],
    [WHITE, "M19 28Q5 25 0 40v3q13-4 19-15z"],
    line("M4.5 26q2.5-3.5 6-1.5"),
    [INK, oval(0, 40, 2.8, 2.2)],
  ),
  ox: figure(
    "#f6c445",
    [WHITE, "M7 18Q21 17 17 5q-2 7-11 7z"],
    ["#74452b", oval(16, 22, 5, 3) + oval(0, 26, 13, 15)],
    ["#f3c9a5", oval(0, 35, 12, 7.5)],
    [WHITE, oval(6, 23, 3.2)],
    eyes(5.6, 23),
    [INK, oval(4, 34, 1.5, 2)],
    line("M0 39.5q2.5 0 4-1"),
  ),
  pig: figure(
    "#4aa8e8",
    ["#ec7c8e", "M5 14q6-7 13-4 1 7-3 12z"],
    ["#ffc2c4", oval(0, 28, 17, 15)],
    ["#ec7c8e", oval(0, 31, 7, 5)],
    [INK, oval(2.5, 31, 1.1, 1.8)],
    eyes(8, 24),
    line("M0 39q3 0 4.5-1"),
  ),
  monkey: figure(
    "#c9302c",
    ["#6b3d22", oval(15.5, 26, 5.5) + oval(0, 25, 15, 16)],
    ["#fcd9a8", oval(16.5, 26, 2.6) + oval(5, 24, 6.5) + oval(0, 33, 10, 7)],
    [GOLD, "M0 14.5q8 0 12 2", 2.6],
    eyes(5, 25),
    line("M0 36.5q4 0 6-3.5M1 30.5h.1"),
  ),
  rooster: figure(
    "#19a58c",
    [RED, oval(0, 10, 3.5, 6) + oval(5, 13, 3.2, 4.5)],
    [WHITE, "M-15 48V30a15 15 0 0 1 30 0v18z"],
    [RED, oval(2, 38, 2.6, 4.5)],
    ["#f7a21e", "M0 27l5.5 4.5L0 37l-5.5-5.5z"],
    eyes(7.5, 26),
  ),
  frog: figure(
    "#8648b8",
    ["#7fd04e", oval(9.5, 17, 7) + oval(0, 30, 19, 12.5)],
    [WHITE, oval(9.5, 17, 4.4)],
    eyes(9, 17),
    [INK, "M-10 29h20q-2 8-10 8t-10-8z"],
    [PINK, oval(0, 35, 4, 2) + oval(14.5, 29, 2.2, 1.6)],
  ),
  owl: figure(
    "#f08a3c",
    ["#4b3a5a", "M0 13q9 0 15-5 5 20 1 40h-32q-4-20 1-40 6 5 15 5z"],
    [WHITE, oval(7.3, 25, 7.3)],
    [INK, oval(7, 25, 3.4)],
    [GOLD, "M0 28l3 2.5L0 37l-3-6.5z"],
    line("M2 39l3 2.5 3-2.5M0 45l2-1.5", WHITE),
  ),
  dragon: figure(
    "#7d1f3c",
    [GOLD, "M6 17l4-10M8 12l6-1", 3],
    [GOLD, "M11 17l9 2-4 4 5 4-6 3 3 5-9 1z"],
    ["#35b89a", oval(0, 26, 13.5, 12)],
    ["#b5ecd0", oval(0, 35, 10.5, 7)],
    [WHITE, oval(6, 24, 3.3)],
    eyes(5.5, 24),
    line("M2.5 20l7-2M3.5 32.5h.5M0 38.5q4 0 6-2"),
  ),
  cat: figure(
    "#f9b7cf",
    [INK, `M15 22V7L3 15z${oval(0, 28, 17, 14)}`],
    [INK, oval(11, 20, 4.5)],
    [GOLD, oval(7, 26, 4, 3.4)],
    [INK, oval(7, 26, 1.2, 3)],
    [PINK, "M-2 31h4l-2 2.5zM13 16v-5l-4 3z"],
    line("M0 34q1 3 4 1.5M9 32.5h7M9 35l5 2", WHITE),
  ),
  dog: figure(
    "#2f6fdc",
    ["#f2c583", oval(0, 26, 14, 16)],
    ["#84502c", "M13 15l4 13", 8],
    [WHITE, oval(0, 34, 8, 7)],
    ["#ee6677", "M0 37v4", 4.5],
    eyes(5.5, 24),
    ...muzzle(31),
  ),
  mouse: figure(
    "#d5e36b",
    ["#7f8799", oval(12, 16, 8.5)],
    [PINK, oval(12.5, 15.5, 5)],
    ["#7f8799", "M0 17c21 0 15 19 0 25-15-6-21-25 0-25z"],
    [WHITE, oval(5, 28, 3)],
    eyes(4.8, 28),
    line("M5 36l10-1M5 38l8 3"),
    [PINK, oval(0, 39.5, 2.6, 2.2)],
  ),
  penguin: figure(
    "#aee6f2",
    ["#24304d", "M-16 48V24a16 16 0 0 1 32 0v24z"],
    [WHITE, oval(5.5, 25, 7, 8.5) + oval(0, 37, 12, 11)],
    eyes(5.5, 24),
    ["#f7931e", "M-4 28h8l-4 5z"],
    [RED, "M0 40q9 0 15-3", 5],
  ),
  bun: figure(
    "#8a5a34",
    [WHITE, "M-4 9h8q0 4 3 5c17 8 16 26-7 26s-24-18-7-26q3-1 3-5z"],
    line("M0 13v7M3 14q2 4 6 6", "#cdb48f"),
    [PINK, oval(11.5, 31.5, 3, 2)],
    line("M4 28q3-4 6 0"),
    [RED, "M-3.5 31h7a3.5 4 0 0 1-7 0z"],
  ),
};
