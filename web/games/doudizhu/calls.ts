// What is called out for a move, as people say it at a table. It is drawn from `last`, which all see.
import { rankOf } from "../../cards/card";
import { cardsToGo } from "./forms";
import { asLaid, isPlay, RANKS } from "./plays";
import type { DoudizhuView } from "./types";

const CALLS = {
  zh: {
    // Spelled out, since a voice reads 2 as 两 and letters as it pleases.
    ranks: "三,四,五,六,七,八,九,十,勾,圈,凯,尖,二,小王,大王".split(","),
    pair: (rank: string) => `对${rank}`,
    trio: (rank: string) => `三个${rank}`,
    words: {
      call: "叫地主",
      rob: "抢地主",
      "bid 1": "一分",
      "bid 2": "两分",
      "bid 3": "三分",
      double: "加倍",
      redouble: "再加倍",
      open: "明牌",
      noCall: "不叫",
      noRob: "不抢",
      noDouble: "不加倍",
      trio_single: "三带一",
      trio_pair: "三带一对",
      straight: "顺子",
      pair_straight: "连对",
      plane: "飞机",
      plane_singles: "飞机带翅膀",
      plane_pairs: "飞机带翅膀",
      four_singles: "四带二",
      four_pairs: "四带两对",
      bomb: "炸弹",
      soft_bomb: "软炸",
      wild_bomb: "癞子炸",
      rocket: "王炸",
    } as Record<string, string>,
    passes: ["不要", "要不起", "过"],
    left: ["只剩一张牌了", "只剩两张牌了"],
    toGo: ["再出一张就赢了", "再出两张就赢了"],
    springs: ["春天", "反春"],
    pause: "，",
  },
  en: {
    ranks:
      "three,four,five,six,seven,eight,nine,ten,jack,queen,king,ace,two,small joker,big joker".split(
        ",",
      ),
    pair: (rank: string) => `pair of ${plural(rank)}`,
    trio: (rank: string) => `three ${plural(rank)}`,
    words: {
      call: "I call",
      rob: "I'll take it",
      "bid 1": "one point",
      "bid 2": "two points",
      "bid 3": "three points",
      double: "double",
      redouble: "redouble",
      open: "open hand",
      noCall: "pass",
      noRob: "pass",
      noDouble: "no double",
      trio_single: "trio with one",
      trio_pair: "trio with a pair",
      straight: "straight",
      pair_straight: "pair straight",
      plane: "plane",
      plane_singles: "plane with wings",
      plane_pairs: "plane with wings",
      four_singles: "four with two",
      four_pairs: "four with two pairs",
      bomb: "bomb",
      soft_bomb: "soft bomb",
      wild_bomb: "wild bomb",
      rocket: "rocket",
    } as Record<string, string>,
    passes: ["pass"],
    left: ["last card", "two cards left"],
    toGo: ["one card to go", "two cards to go"],
    springs: ["spring", "farmers' spring"],
    pause: ", ",
  },
};

const plural = (rank: string) => (rank === "six" ? "sixes" : `${rank}s`);

/** `before` is the view in which the move was made. Null while the move is a secret. */
export function callOf(view: DoudizhuView, before: DoudizhuView, language: "zh" | "en") {
  const { ranks, words, passes, left, toGo, springs, pause, ...sets } = CALLS[language];
  const { seat, move } = view.last ?? { seat: 0, move: null };
  if (!move) return null;
  if (before.phase === "doubling") {
    // One's own choice is in the view while the others decide, and they may be within earshot.
    if (before.movers.length > 1) return null;
    const isReply = before.seats.every((each, i) => i === seat || each.doubled !== null);
    if (isReply) return words[move] ?? words.noDouble;
    return view.seats.some((each) => each.doubled) ? words.double : words.noDouble;
  }
  if (move === "pass") {
    // By the count of moves, not by the hand: 要不起 must not tell what somebody holds.
    if (before.phase === "playing") return passes[view.seq % passes.length];
    return before.seats.some((each) => each.move === "call" || each.move === "rob")
      ? words.noRob
      : words.noCall;
  }
  if (!isPlay(move)) return words[move];
  const kind = view.toBeat?.kind ?? "";
  const rank = ranks[RANKS.indexOf(rankOf(asLaid(move, view.wild).cards[0] ?? ""))] ?? "";
  const play = kind === "pair" || kind === "trio" ? sets[kind](rank) : (words[kind] ?? rank);
  const spring = view.factors.spring && springs[view.result?.winner === "farmers" ? 1 : 0];
  const needed = cardsToGo(view, seat);
  const warning = (needed === view.seats[seat]?.count ? left : toGo)[needed - 1];
  return [play, warning, spring].filter(Boolean).join(pause);
}
