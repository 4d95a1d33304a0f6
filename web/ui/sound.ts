// Every sound is synthesised: plucked notes of a pentatonic scale, and filtered noise for paper.
import { soundOn } from "../platform/settings";

let audio: AudioContext | null = null;

// Browsers let sound start only from a tap or a key.
function unlock() {
  if (!soundOn.peek() || typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
window.addEventListener("click", unlock);
window.addEventListener("keydown", unlock);

function fadeOut(context: AudioContext, start: number, seconds: number, volume: number) {
  const gain = context.createGain();
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(context.destination);
  return gain;
}

function tone(delay: number, hertz: number, seconds: number, volume = 0.14, slideTo = hertz) {
  if (!audio) return;
  const start = audio.currentTime + delay;
  const source = audio.createOscillator();
  source.type = "triangle";
  source.frequency.setValueAtTime(hertz, start);
  source.frequency.exponentialRampToValueAtTime(slideTo, start + seconds);
  source.connect(fadeOut(audio, start, seconds, volume));
  source.start(start);
  source.stop(start + seconds);
}

function noise(delay: number, hertz: number, seconds: number, volume: number, slideTo = hertz) {
  if (!audio) return;
  const start = audio.currentTime + delay;
  const source = audio.createBufferSource();
  source.buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  const samples = source.buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  const filter = audio.createBiquadFilter();
  filter.type = "bandpass";
  filter.frequency.setValueAtTime(hertz, start);
  filter.frequency.exponentialRampToValueAtTime(slideTo, start + seconds);
  source.connect(filter).connect(fadeOut(audio, start, seconds, volume));
  source.start(start);
}

const SCALE = [392, 440, 523, 587, 659, 784, 880, 1047, 1175, 1319];

function melody(gap: number, ...steps: number[]) {
  for (const [i, step] of steps.entries()) tone(i * gap, SCALE[step] ?? 440, 0.45);
}

function boom(delay: number) {
  noise(delay, 500, 0.7, 0.9, 60);
  tone(delay, 120, 0.6, 0.5, 35);
}

const SOUNDS = {
  select: () => noise(0, 3500, 0.03, 0.2),
  card: () => noise(0, 1800, 0.09, 0.5, 900),
  deal: () => {
    for (let i = 0; i < 9; i++) noise(i * 0.06, 2600, 0.05, 0.25);
  },
  knock: () => tone(0, 260, 0.08, 0.2, 180),
  tick: () => tone(0, 1100, 0.05, 0.08),
  chat: () => tone(0, 700, 0.12, 0.08, 1100),
  bid: () => melody(0.08, 2, 5),
  turn: () => melody(0.11, 5, 7),
  alarm: () => melody(0.13, 8, 6, 8, 6),
  run: () => melody(0.05, 2, 3, 4, 5, 6, 7),
  plane: () => noise(0, 300, 0.9, 0.6, 2500),
  bomb: () => boom(0),
  rocket: () => {
    tone(0, 300, 0.5, 0.1, 1800);
    boom(0.5);
  },
  win: () => melody(0.11, 2, 4, 5, 7, 6, 7, 9),
  lose: () => melody(0.18, 4, 3, 1, 0),
};

export type Sound = keyof typeof SOUNDS;

export function playSound(sound: Sound) {
  if (soundOn.peek() && audio?.state === "running") SOUNDS[sound]();
}
