// What each ranking pays, for the create form and the guide. At a table the server decides.
import type { NiuniuRules } from "./types";

const PLAIN = { niuniu: 3, niu9: 2, niu8: 2, niu7: 2 };
const NIUS = { niuniu: 4, niu9: 3, niu8: 2, niu7: 2 };

/** From high to low. The classes below these pay 1. */
export const MULTIPLIERS: Record<NiuniuRules["ranking"], Record<string, number>> = {
  plain: PLAIN,
  classic: { five_small: 8, bomb: 6, five_faces: 5, ...NIUS },
  full: {
    straight_flush: 10,
    five_small: 9,
    bomb: 8,
    full_house: 7,
    flush: 6,
    five_faces: 5,
    straight: 5,
    ...NIUS,
  },
};

/** Whether a hand of this class is three cards and two, as opposed to five together. */
export const isNiu = (handClass: string) => handClass.startsWith("niu");

export function tierOf(handClass: string): "none" | "low" | "high" | "top" {
  if (handClass === "no_niu") return "none";
  if (/^niu[1-6]$/.test(handClass)) return "low";
  return /^niu[7-9]$/.test(handClass) ? "high" : "top";
}
