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
  guide: {
    aim: [
      "怎么算赢",
      "三个人，54 张牌。每人 17 张，地主再拿三张底牌并先出。地主先出完，地主赢；任何一个农民先出完，两个农民一起赢。",
    ],
    order: "从大到小",
    orderNote: "花色不分大小",
    bidding: [
      "定地主",
      "抢地主：轮流叫或不叫。有人叫了，还没表态的人可以各抢一次；被抢的话，叫的人最后还能抢回来。叫分：每人叫一次，一到三分，最高的当地主。都不叫就重新发牌。",
    ],
    plays: [
      "出牌",
      "轮到你时，出同样牌型、同样张数但更大的牌，或者不出。带的牌不比大小。另外两人都不出，就由你随意出下一手。",
    ],
    notes: {
      straight: "五张起，不含 2 和王",
      pair_straight: "三对起",
      plane: "两组三张起",
      plane_singles: "每组带一张或一对",
      four_singles: "不算炸弹",
      bomb: "压过其他牌型",
      rocket: "最大",
    } as Record<string, string>,
    score: [
      "算分",
      "每个农民输赢“底分 × 倍数”，地主输赢两份。每次抢地主、每个炸弹和王炸都让倍数翻一番。农民一张没出（春天），或地主只出了一手就输了（反春），再翻一番。",
    ],
    controls: [
      "操作",
      "点一下选牌，划过去选一串，点桌面取消。连续两次超时会自动托管。",
      "键盘：按 3–9、0、J、Q、K、A、2、B（小王）、R（大王）选牌，或用方向键和空格；回车出牌，P 不出，H 提示，Esc 取消。",
    ],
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
  guide: {
    aim: [
      "The aim",
      "Three players get 17 cards each. The landlord takes the last three and leads. The landlord wins by running out of cards first; if either farmer does, both farmers win.",
    ],
    order: "From high to low",
    orderNote: "Suits do not count",
    bidding: [
      "Finding the landlord",
      "Call and rob: players call or pass in turn. After a call, those who have not spoken may rob once, and if anyone did, the caller may rob it back. Points: each bids once, from 1 to 3, and the top bid wins. If all pass, the cards are dealt again.",
    ],
    plays: [
      "Playing",
      "On your turn, beat the last play with a higher one of the same kind and length, or pass. Cards that only come along do not count. When the other two have passed, you lead whatever you like.",
    ],
    notes: {
      straight: "5 or more, from 3 to A",
      pair_straight: "3 or more pairs",
      plane: "2 or more trios",
      plane_singles: "a card or a pair for each trio",
      four_singles: "not a bomb",
      bomb: "beats other kinds",
      rocket: "beats everything",
    },
    score: [
      "Scoring",
      "Each farmer wins or loses the base times the multiplier, and the landlord takes the other side of both. Every rob, bomb and rocket doubles the multiplier. So does a spring: the farmers played no card, or the landlord lost after playing only once.",
    ],
    controls: [
      "Controls",
      "Tap a card to raise it, sweep to raise several, and tap the table to clear. Two timeouts in a row switch auto-play on.",
      "Keys: 3–9, 0, J, Q, K, A, 2, B (small joker) and R (big joker) raise cards, as do the arrows and Space. Enter plays, P passes, H hints and Esc clears.",
    ],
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
