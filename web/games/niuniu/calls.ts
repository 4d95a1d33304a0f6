// What is called out for a bid, a bet and a hand that lies open.
import { className } from "./text";

const DIGITS = "零一二三四五六七八九十";

/** A voice would read a lone 2 as 二, where people say 两倍. */
const times = (count: number) => `${count === 2 ? "两" : (DIGITS[count] ?? count)}倍`;

/** `isPlainBid` where a bid has no amount. Null for a move that is not called. */
export function callOf(move: string, isPlainBid: boolean, language: "zh" | "en") {
  const [word, amount] = move.split(" ");
  const isChinese = language === "zh";
  if (word === "pass") return isChinese ? "不抢" : "pass";
  if (word === "bet") return isChinese ? times(Number(amount)) : `bet ${amount}`;
  if (word !== "bid") return null;
  if (isPlainBid) return isChinese ? "抢庄" : "I bid";
  return isChinese ? `抢庄，${times(Number(amount))}` : `bid ${amount}`;
}

/** An English voice spells "niu" out, or rhymes it with "you"; "nyo" is near the Chinese. */
export const handCall = (handClass: string) => className(handClass).replace(/niu/gi, "nyo");
