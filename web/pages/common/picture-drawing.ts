// Paints a match's result on a canvas: a sheet of paper on the game's cloth.
import { gameTitle } from "../../games/list";
import type { Standing } from "../../platform/api/types";
import { language, signed, t } from "../../text";
import type { Names } from "../../text/names";
import { signsOf } from "../../ui/signs";

export interface MatchResult {
  id: string;
  title: string;
  /** The ID of a club whose name makes a better title. */
  club?: string | null;
  game: string;
  form: string;
  hands: number;
  finishedAt?: number;
  /** Best first. */
  standings: Standing[];
  names: Names;
}

const WIDTH = 1080;
const MARGIN = 56;
const HEAD = 330;
const ROW = 124;
const SHEET_PADDING = 28;
const FOOT = 170;
const LINE_SPACING = 1.2;
/** Phones refuse a larger canvas, so a very long ledger is drawn smaller. */
const HEIGHT_MAX = 8192;

const CREAM = "#f7f0e1";
const GREY = "#625c52";
const MEDALS = ["#f0cd85", "#d5dae1", "#e8c2a2"];
const [UP, DOWN] = ["#b02e22", "#176454"];

interface Type {
  size: number;
  colour: string;
  face?: "--sans" | "--serif";
  bold?: boolean;
  align?: CanvasTextAlign;
  /** Wider text is condensed. */
  room?: number;
}

class Brush {
  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly cloth: CSSStyleDeclaration,
  ) {}

  /** A variable of the theme. */
  theme = (name: string) => this.cloth.getPropertyValue(name).trim();

  measure(text: string, { size, face = "--sans", bold }: Type): number {
    this.context.font = `${bold ? 700 : 400} ${size}px ${this.theme(face)}`;
    return this.context.measureText(text).width;
  }

  /** `y` is the middle of the line. Returns the width taken. */
  write(text: string, x: number, y: number, type: Type): number {
    const { colour, align = "left", room = WIDTH } = type;
    const width = this.measure(text, type);
    Object.assign(this.context, { fillStyle: colour, textAlign: align });
    this.context.fillText(text, x, y + type.size * 0.36, room);
    return Math.min(width, room);
  }

  /** A name is never cut, which could make it another's: it shrinks, and then takes two lines. */
  fit(name: string, x: number, y: number, type: Type & { room: number }): number {
    const smallest = type.size * 0.76;
    const size = Math.min(type.size, (type.size * type.room) / this.measure(name, type));
    if (size >= smallest) return this.write(name, x, y, { ...type, size });
    const widths = halves(name).map((half, i) =>
      this.write(half, x, y + (i - 0.5) * smallest * LINE_SPACING, { ...type, size: smallest }),
    );
    return Math.max(...widths);
  }

  box(x: number, y: number, width: number, height: number, radius: number, colour: string) {
    const { context } = this;
    context.beginPath();
    context.moveTo(x + radius, y);
    context.arcTo(x + width, y, x + width, y + height, radius);
    context.arcTo(x + width, y + height, x, y + height, radius);
    context.arcTo(x, y + height, x, y, radius);
    context.arcTo(x, y, x + width, y, radius);
    context.fillStyle = colour;
    context.fill();
  }
}

/** Parts a name at a space near its middle, or else between two signs. */
function halves(name: string): string[] {
  const signs = signsOf(name);
  const middle = Math.ceil(signs.length / 2);
  const cut = [0, -1, 1, -2, 2, -3, 3].map((i) => middle + i).find((i) => signs[i] === " ");
  return [signs.slice(0, cut ?? middle), signs.slice(cut ?? middle)].map((s) => s.join("").trim());
}

function paintCloth({ context, theme }: Brush, height: number) {
  const glow = context.createRadialGradient(WIDTH / 2, HEAD / 2, 0, WIDTH / 2, HEAD / 2, WIDTH);
  glow.addColorStop(0, theme("--glow"));
  glow.addColorStop(1, theme("--shade"));
  context.fillStyle = glow;
  context.fillRect(0, 0, WIDTH, height);
  // Rows of waves, as on the table.
  context.strokeStyle = "rgba(255, 255, 255, 0.045)";
  context.lineWidth = 2.5;
  for (let row = 0; row * 45 < height + 90; row++) {
    context.beginPath();
    for (let x = (row % 2) * 90; x <= WIDTH + 90; x += 180) {
      for (const [radius, spread] of [
        [112, 0.93],
        [94, 0.72],
        [76, 0.5],
      ] as const) {
        const y = row * 45 + 67;
        context.moveTo(x - radius * Math.sin(spread), y - radius * Math.cos(spread));
        context.arc(x, y, radius, -Math.PI / 2 - spread, -Math.PI / 2 + spread);
      }
    }
    context.stroke();
  }
}

function paintHead(brush: Brush, { title, game, form, hands, finishedAt }: MatchResult) {
  const centred = { align: "center", room: WIDTH - 2 * MARGIN } as const;
  const kind = `${gameTitle({ game, form })} · ${t.common.hands(hands)}`;
  brush.write(kind, WIDTH / 2, 78, { ...centred, size: 38, colour: CREAM });
  const gold = brush.theme("--gold");
  brush.fit(title, WIDTH / 2, 178, {
    ...centred,
    size: 76,
    colour: gold,
    face: "--serif",
    bold: true,
  });
  if (!finishedAt) return;
  const date = new Date(finishedAt).toLocaleString(language.value, {
    year: "numeric",
    month: "long",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
  brush.write(date, WIDTH / 2, 274, { ...centred, size: 32, colour: brush.theme("--quiet") });
}

function paintLedger(brush: Brush, { standings, names }: MatchResult) {
  const ink = brush.theme("--ink");
  const sheetWidth = WIDTH - 2 * MARGIN;
  const sheetHeight = standings.length * ROW + 2 * SHEET_PADDING;
  brush.box(MARGIN - 6, HEAD - 6, sheetWidth + 12, sheetHeight + 12, 46, "rgba(240,205,133,0.45)");
  brush.box(MARGIN, HEAD, sheetWidth, sheetHeight, 40, brush.theme("--sheet"));

  const [left, right] = [MARGIN + SHEET_PADDING, WIDTH - MARGIN - SHEET_PADDING];
  const figures = { size: 58, bold: true, align: "right", room: 320, colour: ink } as const;
  const widest = Math.max(...standings.map(({ score }) => brush.measure(signed(score), figures)));
  const [nameLeft, nameRight] = [left + 124, right - 56 - Math.min(widest, figures.room)];

  standings.forEach((line, i) => {
    const top = HEAD + SHEET_PADDING + i * ROW;
    const y = top + ROW / 2;
    const place = standings.findIndex(({ score }) => score === line.score) + 1;
    const isDraw = standings.every(({ score }) => score === 0);
    const wins = place === 1 && !isDraw;
    if (wins) brush.box(left, top + 4, right - left, ROW - 8, 24, "#fbeccb");
    else if (i < standings.length - 1)
      brush.box(left + 24, top + ROW, right - left - 48, 2, 0, "#eadfc9");

    const medal = !isDraw && MEDALS[place - 1];
    if (medal) brush.box(left + 24, y - 36, 72, 72, 36, medal);
    const numeral = { size: 40, bold: true, align: "center", room: 64 } as const;
    brush.write(String(place), left + 60, y, { ...numeral, colour: medal ? ink : GREY });

    const { name, tag } = names.parts(line);
    const small = { size: 32, colour: GREY };
    const room = nameRight - nameLeft - (tag ? brush.measure(tag, small) + 14 : 0);
    const colour = line.bot ? GREY : ink;
    const taken = brush.fit(name, nameLeft, y, { size: 48, bold: wins, colour, room });
    brush.write(tag, nameLeft + taken + 14, y, small);

    const sign = line.score > 0 ? UP : line.score < 0 ? DOWN : GREY;
    brush.write(signed(line.score), right - 28, y, { ...figures, colour: sign });
  });
}

function paintFoot(brush: Brush, y: number) {
  brush.box(MARGIN, y - 40, 80, 80, 14, brush.theme("--cinnabar"));
  const serif = { face: "--serif", bold: true, colour: CREAM } as const;
  brush.write("牌", MARGIN + 40, y, { ...serif, size: 54, align: "center" });
  brush.write(t.common.brand, MARGIN + 104, y - 20, { ...serif, size: 36 });
  brush.write(t.common.footer, MARGIN + 104, y + 24, { size: 27, colour: brush.theme("--quiet") });
}

/** `cloth` is the style of the game's table, whose variables give the colours and fonts. */
export function drawResult(result: MatchResult, cloth: CSSStyleDeclaration): HTMLCanvasElement {
  const height = HEAD + result.standings.length * ROW + 2 * SHEET_PADDING + FOOT;
  const scale = Math.min(1, HEIGHT_MAX / height);
  const canvas = document.createElement("canvas");
  canvas.width = Math.floor(WIDTH * scale);
  canvas.height = Math.floor(height * scale);
  const brush = new Brush(canvas.getContext("2d") as CanvasRenderingContext2D, cloth);
  brush.context.scale(scale, scale);
  paintCloth(brush, height);
  paintHead(brush, result);
  paintLedger(brush, result);
  paintFoot(brush, height - FOOT / 2);
  return canvas;
}
