import { localised } from "../../text";

const zh = {
  name: "牛牛",
  tagline: "二到十人，五张凑牛",
  roles: { banker: "庄家", player: "闲家" } as Record<string, string>,
  bankerSeal: "庄",
  noBid: "不抢",
  bidOnce: "抢庄",
  bid: (times: string | number) => `抢 ×${times}`,
  bet: (times: string | number) => `${times} 倍`,
  show: "亮牌",
  peel: "搓牌",
  peelHelp: "按住牌背，慢慢推开",
  flip: "翻开",
  shown: "已亮牌",
  phases: { bidding: "抢庄", betting: "选倍", showing: "亮牌" } as Record<string, string>,
  drawing: "抽签定庄",
  youBank: "你是庄家，等大家选倍",
  waiting: "等其他人",
  sittingOut: "下局加入",
  pickThree: "选三张，凑成十的倍数",
  makesNiu: "有牛",
  odds: (win: string, points: string) => `对随机一手：胜率 ${win}，期望 ${points}`,
  sweep: "通杀",
  payAll: "通赔",
  niu: (digit: number) => `牛${"一二三四五六七八九"[digit - 1]}`,
  classes: {
    no_niu: "没牛",
    niuniu: "牛牛",
    straight: "顺子牛",
    five_faces: "五花牛",
    flush: "同花牛",
    full_house: "葫芦牛",
    bomb: "炸弹牛",
    five_small: "五小牛",
    straight_flush: "同花顺",
  } as Record<string, string>,
  options: {
    banker: "坐庄",
    bankers: {
      open_bid: ["明牌抢庄", "先看四张牌再抢庄，出价最高的坐庄。"],
      blind_bid: ["自由抢庄", "不看牌抢庄，在抢的人里抽签。"],
      fixed: ["固定庄", "一直由房主坐庄。"],
      rotate: ["轮庄", "每局换下一位坐庄。"],
      niuniu: ["牛牛上庄", "拿到牛牛或更大牌的人，下一局坐庄。"],
      none: ["通比", "没有庄家，也不选倍，最大的牌赢所有人。"],
    },
    ranking: "牌型",
    rankings: {
      plain: ["简单", "没有特殊牌型，牛牛最大。"],
      classic: ["经典", "加上五花牛、炸弹牛和五小牛。"],
      full: ["全部", "再加上顺子牛、同花牛、葫芦牛和同花顺。"],
    },
    bets: "可选倍数",
    betsHelp: "闲家每局从这些倍数里选一个。",
    odds: "显示胜率",
    oddsHelp: "看四张牌时，显示它们对随机一手牌的胜率。",
    multipliers: "自定牌型倍数",
    multipliersHelp: "赢家的牌型决定这一局翻几倍，可填 1 到 100。",
  },
};

const en: typeof zh = {
  name: "Niu Niu",
  tagline: "Five cards each, for two to ten",
  roles: { banker: "Banker", player: "Player" },
  bankerSeal: "Bank",
  noBid: "Pass",
  bidOnce: "Bid",
  bid: (times) => `Bid ${times}`,
  bet: (times) => `Bet ${times}`,
  show: "Show",
  peel: "Peel",
  peelHelp: "Drag the back of the card away, slowly",
  flip: "Flip",
  shown: "Ready",
  phases: { bidding: "Bid for the bank", betting: "Choose a bet", showing: "Show your hand" },
  drawing: "Drawing lots",
  youBank: "You are the banker. The others bet",
  waiting: "Waiting for the others",
  sittingOut: "Next hand",
  pickThree: "Pick three that total a multiple of ten",
  makesNiu: "Niu!",
  odds: (win, points) => `Against a random hand: ${win} to win, ${points} expected`,
  sweep: "Banker takes all",
  payAll: "Banker pays all",
  niu: (digit) => `Niu ${digit}`,
  classes: {
    no_niu: "No niu",
    niuniu: "Niu Niu",
    straight: "Straight",
    five_faces: "Five faces",
    flush: "Flush",
    full_house: "Full house",
    bomb: "Bomb",
    five_small: "Five small",
    straight_flush: "Straight flush",
  },
  options: {
    banker: "Who banks",
    bankers: {
      open_bid: ["Open bid", "See four cards, then bid. The top bid banks."],
      blind_bid: ["Blind bid", "Bid before any card is seen. The lot picks among the bidders."],
      fixed: ["Host", "The host banks every hand."],
      rotate: ["In turn", "The bank passes to the next seat each hand."],
      niuniu: ["On Niu Niu", "Whoever has Niu Niu or better banks next."],
      none: ["No banker", "No bets either: the best hand wins from everyone."],
    },
    ranking: "Special hands",
    rankings: {
      plain: ["Plain", "None: Niu Niu is the best hand."],
      classic: ["Classic", "Five faces, bomb and five small."],
      full: ["Full", "Those, and straight, flush, full house and straight flush."],
    },
    bets: "Bets",
    betsHelp: "Each hand, every player but the banker picks one of these.",
    odds: "Show odds",
    oddsHelp: "Tells each player how their four cards fare against a random hand.",
    multipliers: "Change what hands pay",
    multipliersHelp: "The winner's hand multiplies the points, by 1 to 100.",
  },
};

export const text = localised({ zh, en });

export const className = (handClass: string) =>
  text.classes[handClass] ?? text.niu(Number(handClass.slice(-1)));

export function moveName(move: string): string {
  const [word, amount = ""] = move.split(" ");
  if (word === "bid") return text.bid(amount);
  if (word === "bet") return text.bet(amount);
  return word === "show" ? text.show : text.noBid;
}
