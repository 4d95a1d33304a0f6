import { storedSignal } from "./storage";

export const soundOn = storedSignal("sound", true);

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
