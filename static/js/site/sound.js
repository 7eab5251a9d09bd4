/** Soft synthesised sounds. */

import { claim } from "./claims.js";
import { isOn } from "./storage.js";

/** @typedef {[hertz: number, afterS: number, lengthS: number, volume: number]} Note */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  stone: [
    [1900, 0, 0.05, 0.04],
    [310, 0, 0.07, 0.1],
  ],
  store: [
    [1320, 0, 0.16, 0.05],
    [220, 0, 0.1, 0.1],
  ],
  capture: [
    [784, 0, 0.16, 0.06],
    [988, 0.07, 0.16, 0.06],
    [1319, 0.14, 0.3, 0.06],
  ],
  attention: [
    [587, 0, 0.3, 0.1],
    [880, 0.14, 0.4, 0.1],
  ],
  hurry: [
    [988, 0, 0.09, 0.07],
    [988, 0.16, 0.09, 0.07],
  ],
  win: [
    [523, 0, 0.3, 0.08],
    [659, 0.12, 0.3, 0.08],
    [784, 0.24, 0.3, 0.08],
    [1047, 0.36, 0.7, 0.08],
  ],
  end: [
    [523, 0, 0.4, 0.08],
    [392, 0.2, 0.7, 0.08],
  ],
};

// Tabs tell of the same thing this far apart: one waits for an animation, or for a poll.
const ONE_VOICE_MS = 5000;
const START_HEARD_MS = 10 * 60 * 1000;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Set<string>} */
const started = new Set();

function isAudible() {
  return isOn("sound") && audio?.state === "running";
}

function wake() {
  if (!isOn("sound") || !("AudioContext" in globalThis)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

// Browsers allow sound only after a press; Safari only if it starts during one.
for (const type of ["click", "keydown"]) addEventListener(type, wake, true);

/** For a page that the player reached by a press, and that must be heard without another. */
export function prepareSound() {
  if (document.referrer.startsWith(location.origin)) wake();
}

/**
 * A sound for news, which every open tab hears of. The first that can sound it does, alone.
 * @param {"attention" | "hurry" | "win" | "end"} name
 */
export async function chime(name) {
  if (!isAudible()) return;
  // No other news may drown the clock's warning.
  if (await claim(name === "hurry" ? name : "chime", ONE_VOICE_MS)) playSound(name);
}

/**
 * A game's start is news by several feeds, and to a tab that reconnects it comes late.
 * @param {string} gameId
 */
export async function chimeForStart(gameId) {
  if (!isAudible() || started.has(gameId)) return;
  started.add(gameId);
  if (await claim(`started ${gameId}`, START_HEARD_MS)) playSound("attention");
}

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} [pitch] A factor on every note.
 */
export function playSound(name, pitch = 1) {
  if (!audio || !isAudible()) return;
  for (const [hertz, afterS, lengthS, volume] of SOUNDS[name]) {
    const start = audio.currentTime + afterS;
    const tone = new OscillatorNode(audio, { frequency: hertz * pitch });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(volume, start + 0.004);
    loudness.gain.exponentialRampToValueAtTime(0.0001, start + lengthS);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lengthS);
  }
}
