import assert from "node:assert/strict";
import { test } from "node:test";
import { Caller, pickVoice } from "../../../web/ui/voices";

const voice = (name: string, lang: string, localService = true) =>
  ({ name, lang, localService, default: false }) as SpeechSynthesisVoice;

test("the voice is on the device, of the language, and no joke", () => {
  const voices = [
    voice("Google 普通话", "zh-CN", false),
    voice("Sinji", "zh-HK"),
    voice("Bad News", "en-US"),
    voice("Grandma (Chinese)", "zh-CN"),
    voice("Meijia", "zh-TW"),
    voice("Tingting", "zh_CN"),
    voice("Samantha", "en-US"),
    voice("Daniel", "en-GB"),
  ];
  const pick = (language: string, locale: string, among = voices) =>
    pickVoice(among, language, locale)?.name;
  assert.equal(pick("zh", "en-US"), "Tingting");
  assert.equal(pick("zh", "zh-TW"), "Meijia");
  assert.equal(pick("zh", "zh-HK"), "Sinji");
  assert.equal(pick("en", "zh-CN"), "Samantha");
  assert.equal(pick("en", "en-GB"), "Daniel");
  assert.equal(pick("zh", "zh-CN", voices.slice(0, 3)), "Google 普通话");
  assert.equal(pick("zh", "zh-CN", voices.slice(1, 3)), undefined);
});

test("only the latest call waits, one that fails falls back, and a hush drops all", () => {
  const heard: string[] = [];
  let latest: { onend(): void; onerror(): void };
  const engine = {
    speak(utterance: SpeechSynthesisUtterance) {
      heard.push(utterance.text);
      latest = utterance as never;
    },
    cancel() {
      heard.push("cancel");
      latest.onerror();
    },
  };
  const caller = new Caller(engine, (text) => ({ text }) as SpeechSynthesisUtterance);
  const say = (words: string) =>
    caller.say(words, voice("Daniel", "en-GB"), () => heard.push(`tone for ${words}`));
  const end = (how: "onend" | "onerror") => latest[how]();
  ["a", "b", "c"].forEach(say);
  end("onend");
  end("onerror");
  ["d", "e"].forEach(say);
  caller.hush();
  end("onend");
  assert.deepEqual(heard, ["a", "c", "tone for c", "d", "cancel"]);
});
