/** Soft synthesised sounds. */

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

/** @type {AudioContext | undefined} */
let audio;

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
 * @param {keyof typeof SOUNDS} name
 * @param {number} [pitch] A factor on every note.
 */
export function playSound(name, pitch = 1) {
  if (!isOn("sound") || audio?.state !== "running") return;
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
