// Quiet sounds.
import { preferences } from "../preferences.js";

/** Each sound is a few notes, in hertz. */
const NOTES = {
  card: [196],
  turn: [523],
  trick: [392, 494],
  blind: [294, 294, 440],
  hurry: [880],
  won: [392, 494, 587, 784],
  lost: [392, 311],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!preferences.sound) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {keyof typeof NOTES} name */
export function sound(name) {
  if (!preferences.sound || audio?.state !== "running") return;
  for (const [i, frequency] of NOTES[name].entries()) {
    const start = audio.currentTime + 0.09 * i;
    const end = start + (name === "card" ? 0.08 : 0.3);
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.07, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
