// A short flourish for each big play, and a call or a sound for every move. They take no taps and hold nothing up.
import { useState } from "preact/hooks";
import { useMoves } from "../../board/news";
import { language } from "../../text";
import { useTimeout } from "../../ui/hooks";
import { playSound, type Sound } from "../../ui/sound";
import { say } from "../../ui/speech";
import { callOf } from "./calls";
import { cardsToGo } from "./forms";
import { isPlay } from "./plays";
import { kindName, springName } from "./text";
import type { DoudizhuView } from "./types";

const EFFECT_MS = 1500;
const PARTICLES = Array.from({ length: 14 }, (_, i) => i);

type Effect = "run" | "plane" | "bomb" | "rocket" | "spring";

const EFFECTS: Record<string, (Effect & Sound) | undefined> = {
  straight: "run",
  pair_straight: "run",
  plane: "plane",
  plane_singles: "plane",
  plane_pairs: "plane",
  bomb: "bomb",
  soft_bomb: "bomb",
  wild_bomb: "bomb",
  rocket: "rocket",
};

/** A paper plane and a firework rocket, on a grid of 48. */
const SHAPES: Partial<Record<Effect, [body: string, shade: string]>> = {
  plane: ["M47 14L1 18l13 7 3 13 7-8 9 4z", "M47 14L14 25l3 13 2-11z"],
  rocket: ["M24 0l9 13h-3v20H18V13h-3z", "M18 17h12v4H18zM18 26h12v4H18zM20 34h8l-4 14z"],
};

function soundOf(view: DoudizhuView): Sound {
  const { last, toBeat, phase } = view;
  // The same for either choice, which is a secret from those within earshot too.
  if (phase === "doubling") return "knock";
  const move = last?.move ?? "pass";
  if (!isPlay(move)) return move === "pass" ? "knock" : "bid";
  const left = cardsToGo(view, last?.seat ?? 0);
  return EFFECTS[toBeat?.kind ?? ""] ?? (left === 1 || left === 2 ? "alarm" : "card");
}

function flourishOf(view: DoudizhuView): { effect: Effect; name?: string } | null {
  if (view.result && view.factors.spring) return { effect: "spring", name: springName(view) };
  const kind = view.toBeat?.kind ?? "";
  const effect = isPlay(view.last?.move ?? "") && EFFECTS[kind];
  return effect ? { effect, name: kindName(view) } : null;
}

export function Effects({ view }: { view: DoudizhuView }) {
  const [shown, setShown] = useState<{ seq: number; effect: Effect; name?: string } | null>(null);
  useMoves(view, (before) => {
    const sound = soundOf(view);
    const call = before && callOf(view, before, language.peek());
    // A voice takes the place of a tone, but cards and bombs are heard under it.
    const isTone = ["knock", "bid", "alarm"].includes(sound);
    if (!call || !isTone) playSound(sound);
    if (call) say(call, () => isTone && playSound(sound));
    const flourish = flourishOf(view);
    if (flourish) setShown({ ...flourish, seq: view.seq });
  });
  useTimeout(() => setShown(null), shown ? EFFECT_MS : null, shown);

  if (!shown) return null;
  const shape = SHAPES[shown.effect];
  return (
    <div key={shown.seq} class={`effect ${shown.effect}`} aria-hidden="true">
      {PARTICLES.map((i) => (
        <i key={i} style={{ "--order": i, "--scatter": ((i * 5) % 7) / 7 }} />
      ))}
      {shape && (
        <svg viewBox="0 0 48 48" aria-hidden="true">
          <path d={shape[0]} />
          <path d={shape[1]} />
        </svg>
      )}
      <b>{shown.name}</b>
    </div>
  );
}
