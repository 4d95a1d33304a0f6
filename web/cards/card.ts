// Cards are the strings of the API: a rank and a suit, such as "TS", or a joker, "B" or "R".

export const rankOf = (card: string) => card.charAt(0);
export const suitOf = (card: string) => card.charAt(1);
export const isJoker = (card: string) => card === "B" || card === "R";
