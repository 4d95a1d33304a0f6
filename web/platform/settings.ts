import { storedSignal } from "./storage";

export const soundOn = storedSignal("sound", true);

/** The code of the table at which this player last held a seat, to offer the way back. */
export const lastTable = storedSignal<string | null>("lastTable", null);

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
