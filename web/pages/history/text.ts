import { localised } from "../../text";
import { plural } from "../../text/en";

const zh = {
  empty: "还没有战绩。打完一局再来看看。",
  recent: "最近的牌局",
  winRate: "胜率",
  record: (wins: number, hands: number) => `${hands} 局 ${wins} 胜`,
  missing: "找不到这一局：可能还没打完，或已过了保存期限",
  play: "播放",
  pause: "暂停",
  previous: "上一步",
  next: "下一步",
  position: "回放进度",
  dealt: "发牌",
  turnTable: "换个视角",
  shareHelp: "拿到链接的人都能看这一局的回放。",
  reviewing: "正在复盘…",
  chance: "胜率",
  move: (seq: number) => `第 ${seq} 步`,
  better: (move: string, loss: string) => `机器人会选 ${move}（胜率差 ${loss}）`,
  mistakes: "关键失误",
  noMistakes: "这一局没有明显的失误。",
  reviewHelp: "机器人只根据那位玩家当时看得到的牌来判断。",
};

const en: typeof zh = {
  empty: "No history yet. Come back after your first hand.",
  recent: "Recent hands",
  winRate: "Win rate",
  record: (wins, hands) => `${wins} of ${plural(hands, "hand")} won`,
  missing: "No such hand: it may not be over yet, or is no longer kept",
  play: "Play",
  pause: "Pause",
  previous: "Previous move",
  next: "Next move",
  position: "Position in the hand",
  dealt: "The deal",
  turnTable: "View from the next seat",
  shareHelp: "Anyone with the link can watch this hand.",
  reviewing: "Reviewing…",
  chance: "To win",
  move: (seq) => `Move ${seq}`,
  better: (move, loss) => `The bot prefers ${move} (${loss} better)`,
  mistakes: "Costly moves",
  noMistakes: "Nobody made a clear mistake in this hand.",
  reviewHelp: "The bot judges each move only from what that player could see.",
};

export const text = localised({ zh, en });
