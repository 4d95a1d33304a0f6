// Calls spoken by the device's own voice. Only what all at the table can see may be said.
import { effect } from "@preact/signals";
import { soundOn } from "../platform/settings";
import { language } from "../text";
import { Caller, pickVoice } from "./voices";

// The browser inside Android's chat apps has none.
const canSpeak = "speechSynthesis" in window && "SpeechSynthesisUtterance" in window;
const synthesis = canSpeak ? window.speechSynthesis : undefined;

// Asked for anew each time, since the list fills late. Some browsers fill it only once asked.
const currentVoice = () =>
  pickVoice(synthesis?.getVoices() ?? [], language.peek(), navigator.language);
currentVoice();

const caller = synthesis && new Caller(synthesis, (words) => new SpeechSynthesisUtterance(words));
let isUnlocked = false;

// iOS lets a page speak only after it has once done so from a tap.
function unlock() {
  if (isUnlocked || !soundOn.peek() || !synthesis) return;
  isUnlocked = true;
  const silence = new SpeechSynthesisUtterance(" ");
  silence.volume = 0;
  synthesis.speak(silence);
}
window.addEventListener("click", unlock);
window.addEventListener("keydown", unlock);

export const hush = () => caller?.hush();

effect(() => {
  if (!soundOn.value) hush();
});
// A phone that suspends the page would finish the old call on its return.
document.addEventListener("visibilitychange", hush);

/** Says `words`, or else calls `otherwise`: where there is no voice, or it fails. */
export function say(words: string, otherwise = () => {}) {
  const voice = isUnlocked && soundOn.peek() && currentVoice();
  if (caller && voice) caller.say(words, voice, otherwise);
  else otherwise();
}
