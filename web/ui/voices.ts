// Which voice speaks, and when.

type Voice = Pick<SpeechSynthesisVoice, "lang" | "name" | "localService" | "default">;

/** Apple lists its joke and robot voices among the others, and often first. */
const ODD_VOICE =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grand[mp]a|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const CANTONESE = /^zh-(.*-)?(hk|mo|yue)\b/;

const tagOf = (lang: string) => lang.toLowerCase().replace(/_/g, "-");

/** One that stays on the device comes first. Cantonese is only for a device that is set to it. */
export function pickVoice<V extends Voice>(voices: V[], language: string, locale: string) {
  const own = tagOf(locale);
  const suits = (tag: string) =>
    tag.split("-")[0] === language && (!CANTONESE.test(tag) || CANTONESE.test(own));
  const merit = (voice: V) =>
    (voice.localService ? 16 : 0) +
    (ODD_VOICE.test(voice.name) ? 0 : 8) +
    (tagOf(voice.lang) === own ? 4 : 0) +
    (/^(zh-cn|en-us|en-gb)/.test(tagOf(voice.lang)) ? 2 : 0) +
    (voice.default ? 1 : 0);
  return voices.filter(({ lang }) => suits(tagOf(lang))).sort((a, b) => merit(b) - merit(a))[0];
}

/** No call is this long, but some engines never say that they have finished. */
const STUCK_MS = 4000;

interface Call {
  words: string;
  voice: SpeechSynthesisVoice;
  otherwise(): void;
}

/** Lets a call finish, and keeps only the latest behind it, so that it never lags the table. */
export class Caller {
  /** Held, since a browser may collect one that is speaking, and then never end it. */
  private speaking: SpeechSynthesisUtterance | null = null;
  private waiting: Call | null = null;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly engine: Pick<SpeechSynthesis, "speak" | "cancel">,
    private readonly utter: (words: string) => SpeechSynthesisUtterance,
  ) {}

  say(words: string, voice: SpeechSynthesisVoice, otherwise: () => void) {
    this.waiting = { words, voice, otherwise };
    if (!this.speaking) this.next();
  }

  hush() {
    const wasSpeaking = this.speaking;
    this.waiting = null;
    this.next();
    if (wasSpeaking) this.engine.cancel();
  }

  private next() {
    const call = this.waiting;
    clearTimeout(this.timer);
    this.speaking = this.waiting = null;
    if (!call) return;
    const utterance = this.utter(call.words);
    // Android goes by the language alone.
    Object.assign(utterance, { voice: call.voice, lang: tagOf(call.voice.lang), rate: 1.15 });
    utterance.onend = () => this.speaking === utterance && this.next();
    utterance.onerror = () => {
      if (this.speaking !== utterance) return;
      call.otherwise();
      this.next();
    };
    this.speaking = utterance;
    this.timer = setTimeout(() => this.hush(), STUCK_MS);
    this.engine.speak(utterance);
  }
}
