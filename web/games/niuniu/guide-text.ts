import { localised } from "../../text";

const zh = {
  aim: [
    "凑牛",
    "每人五张牌。A 算 1 点，10、J、Q、K 都算 10 点。找出三张，点数加起来是十的倍数，就算有牛；剩下两张之和的个位是几，就是牛几。个位是 0 叫牛牛，最大。",
  ],
  notes: {
    no_niu: "凑不出十的倍数",
    niu3: "K+6+4，余 8+5",
    niu8: "7+2+A，余 Q+8",
    niuniu: "K+Q+J，余 6+4",
    straight: "五张相连",
    five_faces: "全是 J、Q、K",
    flush: "同一花色",
    full_house: "三张加一对",
    bomb: "四张相同",
    five_small: "都小于 5，总和不超过 10",
    straight_flush: "同花色且相连",
  } as Record<string, string>,
  specials: [
    "特殊牌型",
    "比牛牛还大，不需要有牛，下面从小到大排列。“经典”只用五花牛、炸弹牛和五小牛，“简单”都不用。",
  ],
  ties: [
    "一样大怎么办",
    "比最大的那张牌，K 最大，A 最小；还一样就比花色：♠、♥、♣、♦。炸弹牛和葫芦牛比相同的那几张。不会打平。",
  ],
  flow: [
    "一局怎么打",
    "明牌抢庄：先看四张牌，决定抢不抢庄、抢几倍；出价相同就抽签。闲家选倍后发第五张，然后亮牌。不用担心摆错，系统总是按最大的算。",
  ],
  score: [
    "算分",
    "每位闲家只和庄家比：底分 × 抢庄倍数 × 所选倍数 × 赢家的牌型倍数。经典牌型里，牛七、牛八 ×2，牛九 ×3，牛牛 ×4，五花牛 ×5，炸弹牛 ×6，五小牛 ×8，其余 ×1。",
  ],
};

const en: typeof zh = {
  aim: [
    "Making a niu",
    "Everyone gets five cards. The ace counts 1; tens and pictures count 10. If three cards total a multiple of ten you have a niu, and the last digit of the other two is its value. A last digit of 0 is Niu Niu, the best.",
  ],
  notes: {
    no_niu: "no three make a ten",
    niu3: "K+6+4, then 8+5",
    niu8: "7+2+A, then Q+8",
    niuniu: "K+Q+J, then 6+4",
    straight: "five in a row",
    five_faces: "only J, Q and K",
    flush: "one suit",
    full_house: "three and a pair",
    bomb: "four of a rank",
    five_small: "all under 5, and 10 at most",
    straight_flush: "one suit, in a row",
  },
  specials: [
    "Special hands",
    "These beat Niu Niu and need no niu; they are shown from low to high. Classic tables have only five faces, bomb and five small, and plain tables none.",
  ],
  ties: [
    "Equal hands",
    "The highest card decides, king high and ace low, and then its suit: ♠, ♥, ♣, ♦. Bombs and full houses compare their sets. There are no ties.",
  ],
  flow: [
    "A hand",
    "With open bidding you see four cards and bid for the bank, or pass; the lot settles equal bids. The others choose a bet, the fifth card comes, and all show. You cannot arrange a hand wrongly: it always counts at its best.",
  ],
  score: [
    "Scoring",
    "Each player settles with the banker alone: base × the banker's bid × the bet × the winner's hand. At classic tables Niu 7 and 8 pay ×2, Niu 9 ×3, Niu Niu ×4, five faces ×5, a bomb ×6, five small ×8, and the rest ×1.",
  ],
};

export const guide = localised({ zh, en });
