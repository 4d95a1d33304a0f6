// What the page must know of each form to draw it. The rules themselves stay with the server.

export type Variant = "classic" | "for2" | "for4" | "wild" | "wild2";

/** A form's ID is `doudizhu`, then its variant unless it is the classic one, then perhaps `light`. */
export function traitsOf(form: string): { variant: Variant; light: boolean } {
  const [, seats, wild = "classic", light] =
    /^\w+(?:-([24]))?(?:-(wild2?))?(-light)?$/.exec(form) ?? [];
  return { variant: (seats ? `for${seats}` : wild) as Variant, light: !!light };
}

/** How many cards each seat is dealt, and how many more the landlord takes. */
export const dealOf = ({ seats }: { seats: unknown[] }) =>
  seats.length === 4 ? { hand: 25, kitty: 8 } : { hand: 17, kitty: 3 };

interface Counts {
  seats: { count: number }[];
  landlord: number | null;
  letOff?: number;
}

/** How many cards a seat must still play to win. */
export const cardsToGo = ({ seats, landlord, letOff = 0 }: Counts, seat: number) =>
  (seats[seat]?.count ?? 0) - (seat === landlord ? 0 : letOff);
