import { localised } from "../../text";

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
};

export const guide = localised({ zh, en });
