// The table's sounds, which are synthesised with Web Audio.
import { preferences } from "./storage.js";

/** A sound is a list of notes. Each has its start and length in seconds, and a pitch in Hz; noise is filtered round it. */
const note = (pitch, start, length, wave = "triangle", volume = 0.2) => ({ pitch, start, length, wave, volume });
const tune = (gap, length, ...pitches) => pitches.map((pitch, index) => note(pitch, index * gap, length));
const flick = (start, volume) => note(2200, start, 0.07, "noise", volume);
const sounds = {
  card: [flick(0, 0.5), note(150, 0, 0.06, "sine")],
  deal: [0, 1, 2, 3, 4, 5].map((card) => flick(0.15 + 0.06 * card, 0.25)),
  word: [note(392, 0, 0.1)],
  call: tune(0.09, 0.2, 440, 659),
  sign: [note(1319, 0, 0.12, "sine", 0.08)],
  turn: [note(880, 0, 0.25, "sine", 0.07)],
  gain: tune(0.08, 0.3, 784, 1047),
  loss: tune(0.1, 0.25, 330, 262),
  deploy: [note(110, 0, 0.16, "sine", 0.35), note(500, 0, 0.1, "noise")],
  spell: [note(900, 0, 0.45, "noise", 0.35)],
  tower: [note(180, 0, 0.9, "noise", 0.9), note(55, 0, 0.6, "sine", 0.4)],
  won: tune(0.13, 0.55, 523, 659, 784, 1047),
  lost: tune(0.2, 0.5, 392, 311, 262),
  draw: tune(0.2, 0.4, 392, 392),
};
/** A sound is not repeated sooner, or a fast table would buzz. */
const leastGap = 90; // ms

let muted = preferences.get("muted") === true;
let context, noise;
const lastPlayed = {};

export const isMuted = () => muted;

export function setMuted(wanted) {
  muted = wanted;
  preferences.set("muted", muted);
  if (muted) context?.close(); // with whatever it was playing
  if (muted) context = null;
  else wake();
}

/** Browsers start audio only from a tap or a key. */
function wake() {
  if (muted || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}
for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake, { capture: true });

function noiseBuffer() {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1), 0);
  }
  return noise;
}

export function playSound(name) {
  if (context?.state !== "running" || performance.now() - lastPlayed[name] < leastGap) return;
  lastPlayed[name] = performance.now();
  for (const { pitch, start, length, wave, volume } of sounds[name]) {
    const time = context.currentTime + start;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, time).linearRampToValueAtTime(volume, time + 0.008)
      .exponentialRampToValueAtTime(0.001, time + length);
    const source = wave === "noise" ? new AudioBufferSourceNode(context, { buffer: noiseBuffer() })
      : new OscillatorNode(context, { type: wave, frequency: pitch });
    const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 0.8 });
    source.connect(filter).connect(envelope).connect(context.destination);
    source.start(time);
    source.stop(time + length);
  }
}
