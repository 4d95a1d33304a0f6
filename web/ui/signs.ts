// One emoji with its modifiers and joined parts, a flag, or one character with its marks.
const SIGN =
  /\p{Regional_Indicator}{2}|.[\p{M}\p{Emoji_Modifier}]{0,3}(?:\u200d.[\p{M}\p{Emoji_Modifier}]?){0,3}/gu;

/** What a reader takes for the characters of a text. Older browsers have no `Intl.Segmenter`. */
export const signsOf = (text: string): string[] => text.match(SIGN) ?? [];
