import { localised } from "../../text";
import type { Variant } from "./forms";

const zh = {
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
    "轮到你时，出同样牌型、同样张数但更大的牌，或者不出。带的牌不比大小。其他人都不出，就由你随意出下一手。",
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
  light: [
    "不洗牌",
    "洗好的牌先按点数聚到一起，再稍微打乱、切一次。所以同点数的牌常常扎堆，炸弹很多。这是故意的：牌仍然不由任何人决定，对每个座位都一样，也照样可以验证。",
  ],
  wildNotes: {
    straight: "癞子当 10",
    soft_bomb: "带癞子，×2",
    bomb: "不带癞子，压软炸，×4",
    wild_bomb: "全是癞子，压炸弹，×4",
  } as Record<string, string>,
  controls: [
    "操作",
    "点一下选牌，划过去选一串，点桌面取消。连续两次超时会自动托管。",
    "键盘：按 3–9、0、J、Q、K、A、2、B（小王）、R（大王）选牌，或用方向键和空格；回车出牌，P 不出，H 提示，Esc 取消。",
  ],
};

const en: typeof zh = {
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
    "On your turn, beat the last play with a higher one of the same kind and length, or pass. Cards that only come along do not count. When everyone else has passed, you lead whatever you like.",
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
  light: [
    "The light shuffle",
    "After the shuffle, the cards of each rank are gathered, stirred a little and cut. So ranks come in clumps, and bombs are many. That is on purpose: still nobody chooses the deal, it favours no seat, and it is checked like any other.",
  ],
  wildNotes: {
    straight: "a wild card as the 10",
    soft_bomb: "with a wild card, ×2",
    bomb: "beats a soft bomb, ×4",
    wild_bomb: "all wild, beats a bomb, ×4",
  },
  controls: [
    "Controls",
    "Tap a card to raise it, sweep to raise several, and tap the table to clear. Two timeouts in a row switch auto-play on.",
    "Keys: 3–9, 0, J, Q, K, A, 2, B (small joker) and R (big joker) raise cards, as do the arrows and Space. Enter plays, P passes, H hints and Esc clears.",
  ],
};

export const guide = localised({ zh, en });

/** The chapters that a variant adds, or tells otherwise. */
type Changes = Partial<Record<Variant, Partial<typeof zh> & { wild?: string[] }>>;

const zhWild = {
  use: "和普通牌一起出时，癞子可以当大小王以外的任何牌。只出癞子时，三张以内算它本身，四张或更多是癞子炸。癞子是带星的金色牌，排在手牌最左边；选的牌有几种出法时，由你来点选。",
  score: [
    "算分",
    "每个农民输赢“底分 × 倍数”，地主输赢两份。每次抢地主、每个软炸让倍数 ×2；炸弹、癞子炸和王炸 ×4。农民一张没出（春天），或地主只出了一手就输了（反春），再 ×2。",
  ],
};

const zhChanges: Changes = {
  for2: {
    aim: [
      "怎么算赢",
      "两个人，去掉 3 和 4，共 46 张。每人 17 张，地主再拿三张底牌并先出；另有九张不发，打完才亮。地主出完就赢；农民剩下的牌不多于让牌数就赢。",
    ],
    bidding: [
      "定地主和让牌",
      "抢地主：先说话的人叫了，两人就轮流抢，直到有人不抢或抢满四次。每抢一次，倍数翻一番，并让农民一张牌。先说话的人不叫，另一人叫了就是地主。叫分和随机定地主不让牌。都不叫就重新发牌。",
    ],
    score: [
      "算分",
      "输的一方付给赢的一方“底分 × 倍数”。每次抢地主、每个炸弹和王炸都让倍数翻一番。农民一张没出（春天），或地主只出了一手就输了（反春），再翻一番。",
    ],
  },
  for4: {
    aim: [
      "怎么算赢",
      "四个人，两副牌。每人 25 张，地主再拿八张底牌并先出。地主先出完，地主赢；任何一个农民先出完，三个农民一起赢。",
    ],
    plays: [...zh.plays, "不能带单张，也没有四带二。两张相同的王是一对，一大一小不能一起出。"],
    notes: {
      ...zh.notes,
      plane_pairs: "每组带一对",
      bomb: "四到八张，张数多的大",
      rocket: "四张王，最大",
    },
    score: [
      "算分",
      "每个农民输赢“底分 × 倍数”，地主输赢三份。每次抢地主、每个六张或更多的炸弹和天王炸都让倍数翻一番；四张、五张的炸弹不翻倍。春天或反春再翻一番。",
    ],
  },
  wild: {
    wild: ["癞子", "每局从 3 到 2 里抽一种牌当癞子，定了地主才亮出。", zhWild.use],
    score: zhWild.score,
  },
  wild2: {
    wild: [
      "天地癞子",
      "每局从 3 到 2 里抽两种牌当癞子：第一种发牌时亮出，第二种定了地主才亮出。",
      zhWild.use,
      "软炸最多可以有十二张。炸弹先比张数，再比种类，最后比点数；王炸最大。",
    ],
    score: zhWild.score,
  },
};

const enWild = {
  use: "Beside a plain card, a wild card counts as any rank but a joker. Up to three alone count as themselves, and four or more are a wild bomb. Wild cards are gold with a star, and lie at the left of your hand. Where your cards can be played in several ways, you pick one.",
  score: [
    "Scoring",
    "Each farmer wins or loses the base times the multiplier, and the landlord takes the other side of both. Every rob and soft bomb doubles the multiplier. A bomb, a wild bomb and the rocket make it ×4. A spring doubles it: the farmers played no card, or the landlord lost after playing only once.",
  ],
};

const enChanges: Changes = {
  for2: {
    aim: [
      "The aim",
      "Two players get 17 cards each, from a deck without threes and fours. The landlord takes three more and leads. Nine are set aside, unseen until the hand is over. The landlord wins by running out of cards, and the farmer on holding no more than are let off.",
    ],
    bidding: [
      "The landlord and the let-off",
      "Call and rob: if the first player calls, the two rob in turn until one passes, four times at most. Each rob doubles the multiplier and lets the farmer off one card. If the first passes, the other may call. Points and the lot let off no card. If both pass, the cards are dealt again.",
    ],
    score: [
      "Scoring",
      "The loser pays the winner the base times the multiplier. Every rob, bomb and rocket doubles the multiplier. So does a spring: the farmer played no card, or the landlord lost after playing only once.",
    ],
  },
  for4: {
    aim: [
      "The aim",
      "Four players get 25 cards each from two decks. The landlord takes the last eight and leads. The landlord wins by running out of cards first; if any farmer does, all three farmers win.",
    ],
    plays: [
      ...en.plays,
      "No single card comes along, and there is no four with two. Two equal jokers are a pair; one of each is no play.",
    ],
    notes: {
      ...en.notes,
      plane_pairs: "a pair for each trio",
      bomb: "4 to 8 cards; more cards win",
      rocket: "all four jokers",
    },
    score: [
      "Scoring",
      "Each farmer wins or loses the base times the multiplier, and the landlord takes the other side of all three. Every rob, bomb of six or more cards and rocket doubles the multiplier. So does a spring: the farmers played no card, or the landlord lost after playing only once. Smaller bombs do not count.",
    ],
  },
  wild: {
    wild: [
      "Wild cards",
      "Each deal draws one wild rank from 3 to 2. It is shown once the landlord is known.",
      enWild.use,
    ],
    score: enWild.score,
  },
  wild2: {
    wild: [
      "Wild cards",
      "Each deal draws two wild ranks from 3 to 2. The first is shown with the deal, and the second once the landlord is known.",
      enWild.use,
      "A soft bomb may have up to twelve cards. Among bombs, more cards win, then the kind, then the rank. The rocket beats all.",
    ],
    score: enWild.score,
  },
};

export const variantGuide = localised({ zh: zhChanges, en: enChanges });
