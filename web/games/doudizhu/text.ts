import { rankOf } from "../../cards/card";
import { rankName } from "../../cards/names";
import { localised } from "../../text";
import { arranged, cardsOf, isPlay } from "./plays";
import type { DoudizhuView } from "./types";

const zh = {
  name: "斗地主",
  tagline: "两个农民，斗一个地主",
  roles: { landlord: "地主", farmer: "农民" } as Record<string, string>,
  moves: {
    call: "叫地主",
    rob: "抢地主",
    "bid 1": "一分",
    "bid 2": "两分",
    "bid 3": "三分",
    double: "加倍",
    redouble: "再加倍",
    open: "明牌",
  } as Record<string, string>,
  noCall: "不叫",
  noRob: "不抢",
  noDouble: "不加倍",
  pass: "不出",
  cannotBeat: "要不起",
  play: "出牌",
  kinds: {
    single: "单张",
    pair: "对子",
    trio: "三张",
    trio_single: "三带一",
    trio_pair: "三带二",
    straight: "顺子",
    pair_straight: "连对",
    plane: "飞机",
    plane_singles: "飞机带翅膀",
    plane_pairs: "飞机带翅膀",
    four_singles: "四带二",
    four_pairs: "四带两对",
    bomb: "炸弹",
    rocket: "王炸",
  } as Record<string, string>,
  pickCards: "请先选牌",
  notAPlay: "这几张牌组不成牌型",
  doesNotBeat: (kind: string) => `压不过桌上的${kind}`,
  cardsLeft: (count: number) => `剩 ${count} 张`,
  kitty: "底牌",
  multiplier: "倍数",
  counter: "记牌器",
  counterJokers: { B: "小", R: "大" } as Record<string, string>,
  spring: "春天",
  counterSpring: "反春",
  winners: { landlord: "地主胜利", farmers: "农民胜利" },
  passedOut: "都不叫，重新发牌",
  bid: "叫分",
  cap: "封顶",
  cappedAt: (cap: number) => `封顶 ×${cap}`,
  landlordDouble: "地主加倍",
  /** The rules as they read without their headings. */
  facts: {
    rob: "抢地主",
    points: "叫分",
    random: "随机定地主",
    together: "同时加倍",
    competitive: "竞技加倍",
    open: "可明牌",
  },
  wentOut: "出完了",
  autoPass: "自动要不起",
  autoPassHelp: "没有牌能压过时，自动不出。",
  options: {
    bidding: "定地主",
    biddings: {
      rob: ["抢地主", "先叫后抢，每抢一次倍数翻一番。"],
      points: ["叫分", "轮流叫一到三分，最高的当地主，叫几分就是几倍。"],
      random: ["随机", "不用叫，抽签定地主。"],
    },
    doubling: "加倍",
    doublings: {
      off: ["不加倍", "定了地主就开始出牌。"],
      together: ["同时加倍", "地主拿到底牌后，三人同时决定是否加倍。"],
      competitive: ["竞技加倍", "亮底牌前农民先决定；有人加倍，地主可以再加倍。"],
    },
    openHandHelp: "地主出牌前可以亮出手牌，倍数翻一番。",
    counterHelp: "显示每种牌还有几张你没见过。",
    noCap: "不封顶",
    capHelp: "一个农民最多输赢多少倍，加倍也算在内。",
  },
};

const en: typeof zh = {
  name: "Dou Dizhu",
  tagline: "Two farmers against one landlord",
  roles: { landlord: "Landlord", farmer: "Farmer" },
  moves: {
    call: "Call",
    rob: "Rob",
    "bid 1": "Bid 1",
    "bid 2": "Bid 2",
    "bid 3": "Bid 3",
    double: "Double",
    redouble: "Redouble",
    open: "Open hand",
  },
  noCall: "Pass",
  noRob: "Pass",
  noDouble: "No double",
  pass: "Pass",
  cannotBeat: "Can't beat it",
  play: "Play",
  kinds: {
    single: "Single",
    pair: "Pair",
    trio: "Trio",
    trio_single: "Trio with one",
    trio_pair: "Trio with a pair",
    straight: "Straight",
    pair_straight: "Pair straight",
    plane: "Plane",
    plane_singles: "Plane with wings",
    plane_pairs: "Plane with wings",
    four_singles: "Four with two",
    four_pairs: "Four with two pairs",
    bomb: "Bomb",
    rocket: "Rocket",
  },
  pickCards: "Pick some cards first",
  notAPlay: "These cards do not make a play",
  doesNotBeat: (kind) => `That does not beat the ${kind.toLowerCase()}`,
  cardsLeft: (count) => `${count} left`,
  kitty: "Landlord's cards",
  multiplier: "Multiplier",
  counter: "Card counter",
  counterJokers: { B: "☾", R: "☼" },
  spring: "Spring",
  counterSpring: "Farmers' spring",
  winners: { landlord: "Landlord wins", farmers: "Farmers win" },
  passedOut: "All passed. Dealing again",
  bid: "Bid",
  cap: "Cap",
  cappedAt: (cap) => `Capped at ×${cap}`,
  landlordDouble: "Landlord's double",
  facts: {
    rob: "Call and rob",
    points: "Bids of 1 to 3",
    random: "Landlord by lot",
    together: "Anyone may double",
    competitive: "Double and redouble",
    open: "Open hand allowed",
  },
  wentOut: "Went out",
  autoPass: "Pass automatically",
  autoPassHelp: "When nothing in your hand beats the play.",
  options: {
    bidding: "Who is landlord",
    biddings: {
      rob: ["Call and rob", "One calls and the others may rob. Each rob doubles the multiplier."],
      points: ["Points", "Bid 1 to 3. The top bid is landlord, and sets the multiplier."],
      random: ["By lot", "No bidding: the lot picks the landlord."],
    },
    doubling: "Doubling",
    doublings: {
      off: ["Off", "Play starts as soon as there is a landlord."],
      together: ["All double", "Once the landlord has the three cards, all decide at once."],
      competitive: ["Competitive", "The farmers may double first, and the landlord then redouble."],
    },
    openHandHelp: "The landlord may play with the hand face up, for double.",
    counterHelp: "Shows how many cards of each rank you have not seen.",
    noCap: "None",
    capHelp: "The highest multiplier for one farmer, doubling included.",
  },
};

export const text = localised({ zh, en });

/** A pass has a word of its own in each phase. `robbing` is whether somebody had called by then. */
export function moveName(move: string, phase: string, robbing = false): string {
  if (move !== "pass") return text.moves[move] ?? move;
  if (phase === "doubling") return text.noDouble;
  if (phase === "bidding") return robbing ? text.noRob : text.noCall;
  return text.pass;
}

export function describeMove(move: string, view?: DoudizhuView): string {
  if (!isPlay(move)) {
    const beforePlay = view && !view.toBeat && view.seats.every(({ count }) => count >= 17);
    if (!beforePlay) return moveName(move, "playing");
    const declinedToDouble = view.seats[view.last?.seat ?? 0]?.doubled === false;
    return moveName(move, declinedToDouble ? "doubling" : "bidding");
  }
  const ranks = arranged(cardsOf(move)).map((card) => rankName(rankOf(card)));
  return [text.kinds[view?.toBeat?.kind ?? ""], ...ranks].filter(Boolean).join(" ");
}

export const springName = ({ result }: DoudizhuView) =>
  result?.winner === "farmers" ? text.counterSpring : text.spring;
