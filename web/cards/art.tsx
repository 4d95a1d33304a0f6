// The deck's drawings, on a card of 100 by 140. Ranks are strokes, so no font can change them.
import { isJoker, rankOf, suitOf } from "./card";

/** Each fits 30 by 40. */
const RANKS: Record<string, string> = {
  A: "M3 37L15 3l12 34M7.500 27h15",
  2: "M5 12C5 0 25 0 25 12c0 8-12 14-20 25h21",
  3: "M5 9C8 0 24 1 24 11c0 6-5 8-11 8 7 0 12 3 12 9 0 12-18 12-21 2",
  4: "M21 37V3L3 27h25",
  5: "M24 3H8L6 19c7-6 19-3 19 7 0 14-17 14-21 5",
  6: "M23 5C14-1 4 5 4 23c0 10 5 14 11 14s11-4 11-11c0-13-20-13-22-1",
  7: "M4 3h22c-7 10-13 20-14 34",
  8: "M15 18C3 18 3 3 15 3s12 15 0 15C0 18 0 37 15 37s15-19 0-19z",
  9: "M7 35c9 6 19 0 19-18C26 7 21 3 15 3S4 7 4 14c0 13 20 13 22 1",
  T: "M-1 7l4-4v34M21 3c-11 0-11 34 0 34s11-34 0-34z",
  J: "M12 3h11v24c0 13-17 13-17 1",
  Q: "M15 3C-1 3-1 37 15 37S31 3 15 3zM17 28l11 12",
  K: "M6 3v34M25 3L6 24M14 16l12 21",
};

/** Each fits 24 by 24. */
const SUITS: Record<string, string> = {
  S: "M12 0C9 5 1 9 1 14.500c0 5 6.500 6.500 9.700 2.500-.2 3-1.200 5-3.200 7h9c-2-2-3-4-3.200-7 3.200 4 9.700 2.500 9.700-2.500C23 9 15 5 12 0z",
  H: "M12 23.500C9 18 .5 14 .5 7.500.5 0 10-1 12 6c2-7 11.500-6 11.500 1.500C23.500 14 15 18 12 23.500z",
  C: "M12 0a5.500 5.500 0 00-4.300 9A5.600 5.600 0 1010.800 17c-.3 3-1.300 5-3.300 7h9c-2-2-3-4-3.300-7A5.600 5.600 0 1016.300 9 5.500 5.500 0 0012 0z",
  D: "M12 0c3 5 6 8.500 10 12-4 3.500-7 7-10 12C9 19 6 15.500 2 12c4-3.500 7-7 10-12z",
};

/** A scholar, an empress and an emperor differ in what they wear on their heads. */
const HEADDRESSES: Record<string, { ink: string; gold: string }> = {
  J: {
    ink: "M53 87v-7c0-4 2-6 5-6 0-14 18-14 18 0 3 0 5 2 5 6v7zM53 80c-5-5-15-4-15 1s10 5 15 2zM81 80c5-5 15-4 15 1s-10 5-15 2z",
    gold: "M53 83h28v4H53zM67 72l4 4-4 4-4-4z",
  },
  Q: {
    ink: "M51 102c-7-30 39-30 32 0l-3-8c-6 0-11-3-13-7-2 4-7 7-13 7zM58 72a9 9 0 1118 0 9 9 0 01-18 0z",
    gold: "M52 84l-5-14 12 6 8-12 8 12 12-6-5 14c-9-6-21-6-30 0zM50 103l3 5-3 5-3-5zM84 103l3 5-3 5-3-5z",
  },
  K: {
    ink: "M54 87l2-16h22l2 16zM44 66h46v5H44zM59 106c3 3 13 3 16 0 0 8-4 13-8 17-4-4-8-9-8-17z",
    gold: "M53 83h28v5H53zM45 71h2.500v20H45zM86.500 71H89v20h-2.500zM49.500 71H52v14h-2.500zM82 71h2.500v14H82zM64 73h6v8h-6z",
  },
};

function Court({ rank }: { rank: string }) {
  const headdress = HEADDRESSES[rank];
  return (
    <g class="card-picture">
      <path d="M41 134c0-17 10-22 26-24 16 2 26 7 26 24z" />
      <path class="gold" d="M56 112l11 13 11-13 4 1.500L67 132l-15-18.500z" />
      <path class="skin" d="M54 86h26v12c0 19-26 19-26 0z" />
      <path class="features" d="M58 96q3 2.500 6 0M70 96q3 2.500 6 0M65 104q2 1.500 4 0" />
      <path class="ink" d={headdress?.ink} />
      <path class="gold" d={headdress?.gold} />
    </g>
  );
}

const SUN_RAYS = "M0-24v6M0 18v6M-24 0h6M18 0h6M-17-17l4 4M13 13l4 4M17-17l-4 4M-13 13l-4 4";
/** Takes the place of the suit on a wild card. */
const STAR =
  "M12 0l3.700 7.600 8.300 1.200-6 5.900 1.400 8.300-7.400-3.900L4.600 23 6 14.700 0 8.800l8.300-1.200z";

const MOON = "M6-20A21 21 0 1020 9 17 17 0 016-20z";

/** The big joker is the sun by day, and the small one the moon by night. */
function Joker({ isSun, title }: { isSun: boolean; title: string }) {
  const letters = [...title];
  const [size, top] = letters.length > 2 ? [20, 24] : [30, 35];
  return (
    <>
      {letters.map((letter, i) => (
        <text key={letter} x="21" y={top + i * size * (size > 20 ? 1.1 : 0.92)} font-size={size}>
          {letter}
        </text>
      ))}
      <g class="card-picture">
        <g transform="translate(66 84)">
          {isSun ? <circle class="gold" r="13" /> : <path d={MOON} />}
          {isSun && <path class="rays" d={SUN_RAYS} />}
        </g>
        <path class="waves" d="M42 120q6-7 12 0t12 0 12 0 12 0M42 129q6-7 12 0t12 0 12 0 12 0" />
      </g>
    </>
  );
}

interface FaceProps {
  card: string;
  wild: boolean;
  jokerTitle: string;
}

export function CardFace({ card, wild, jokerTitle }: FaceProps) {
  const rank = rankOf(card);
  const suit = wild ? STAR : SUITS[suitOf(card)];
  return (
    <svg viewBox="0 0 100 140" aria-hidden="true">
      <rect class="card-stock" width="100" height="140" rx="9" />
      {isJoker(card) ? (
        <Joker isSun={card === "R"} title={jokerTitle} />
      ) : (
        <>
          <path class="card-rank" d={RANKS[rank]} transform="translate(8 8) scale(.9)" />
          <path d={suit} transform="translate(9 50) scale(1.050)" />
          {rank in HEADDRESSES && !wild ? (
            <Court rank={rank} />
          ) : (
            <path class="card-picture" d={suit} transform="translate(45 83) scale(2)" />
          )}
        </>
      )}
    </svg>
  );
}
