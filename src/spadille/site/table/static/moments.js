// The moments of a match, each with its sight, its sound and a buzz on a phone that can. Play goes on beneath them.
// The sounds are made here, from noise and tones.
/** @import { Snapshot } from "./types" */
import { sideOf } from "../../frame/static/board/seats.js";
import { suitIcon } from "../../frame/static/cards.js";
import { $, all, make } from "../../frame/static/dom.js";
import { preferences } from "../../frame/static/preferences.js";
import { bidOf, signed } from "../../frame/static/words.js";
import { state } from "./state.js";
import { announce, nameOf } from "./words.js";

/** A card's rustle: its start and length in seconds, and its pitch in hertz. @typedef {[number, number, number]} Rustle */
/** @type {(times: number, gap: number) => Rustle[]} */
const riffle = (times, gap) => Array.from({ length: times }, (_, i) => [i * gap, 0.03, 2400 + 90 * i]);

/** `notes` are in hertz, and `buzz` is in milliseconds, on and off in turn. @type {Record<string, {rustles?: Rustle[], notes?: number[], buzz?: number[]}>} */
const SOUNDS = {
  draw: { rustles: [[0, 0.11, 3200]] },
  card: { rustles: [[0, 0.06, 1300]] },
  trick: { rustles: [[0, 0.22, 1900]] },
  taken: { rustles: [[0, 0.22, 1900]], buzz: [12] },
  cut: { rustles: riffle(2, 0.25) },
  deal: { rustles: riffle(14, 0.028) },
  bid: { rustles: [0, 0.11].map((at) => [at, 0.05, 260]), buzz: [10] },
  broken: { rustles: [[0, 0.09, 700]], notes: [147, 220], buzz: [35] },
  made: { notes: [523, 659], buzz: [15, 50, 15] },
  set: { notes: [311, 233], buzz: [70] },
  penalty: { rustles: [[0, 0.45, 320]], notes: [196, 147, 110], buzz: [50, 50, 90] },
  turn: { notes: [523] },
  blind: { notes: [294, 294, 440], buzz: [20, 60, 20] },
  hurry: { notes: [880], buzz: [40] },
  won: { rustles: riffle(8, 0.04), notes: [392, 494, 587, 784], buzz: [20, 60, 20, 60, 80] },
  lost: { notes: [392, 311] },
};

/** @type {{audio: AudioContext, noise: AudioBuffer} | undefined} */
let ready;
let touched = false;

function start() {
  const audio = new AudioContext();
  const noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  const samples = noise.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  return { audio, noise };
}

// Browsers allow a sound or a buzz only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    touched = true;
    if (!preferences.sound) return;
    ready ??= start();
    ready.audio.resume();
  });
}

/** @type {(source: AudioScheduledSourceNode, through: AudioNode, after: number, seconds: number, loudest: number) => void} */
function play(source, through, after, seconds, loudest) {
  const { context } = source;
  const [at, volume] = [context.currentTime + after, new GainNode(context, { gain: 0 })];
  volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudest, at + seconds / 10);
  volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  through.connect(volume).connect(context.destination);
  source.start(at);
  source.stop(at + seconds);
}

/** @param {string} name */
export function sound(name) {
  const { rustles = [], notes = [], buzz } = SOUNDS[name];
  if (buzz && preferences.haptics && touched) navigator.vibrate?.(buzz);
  if (!preferences.sound || ready?.audio.state !== "running") return;
  const { audio, noise } = ready;
  for (const [after, seconds, frequency] of rustles) {
    const source = new AudioBufferSourceNode(audio, { buffer: noise });
    play(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), after, seconds, 0.22);
  }
  for (const [i, frequency] of notes.entries()) {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    play(tone, tone, 0.09 * i, 0.3, 0.06);
  }
}

const CALL_LASTS = 1800;
const FALLING_SUITS = 28;

/** @type {(holder: HTMLElement, element: HTMLElement, milliseconds: number) => void} */
function showBriefly(holder, element, milliseconds) {
  element.ariaHidden = "true";
  holder.append(element);
  setTimeout(() => element.remove(), milliseconds);
}

/** Words beside a seat's plate. @type {(now: Snapshot, seat: number, kind: string, words: string) => void} */
function call(now, seat, kind, words) {
  const plate = $(`#${sideOf(now, seat)}`);
  for (const old of all(".call", plate)) old.remove();
  showBriefly(plate, make(`span.call.${kind}`, words), CALL_LASTS);
  sound(kind);
}

/** @type {(before: Snapshot, now: Snapshot, seat: number) => void} */
function markContract(before, now, seat) {
  const [was, is] = [before.contracts[seat], now.contracts[seat]];
  if (!is) return;
  if (!was) return call(now, seat, now.blind === seat ? "blind" : "bid", `Bid ${bidOf(now, seat)}`);
  const [kind, words] =
    is.penalty > was.penalty
      ? ["penalty", `Too many bags! ${signed(was.penalty - is.penalty)}`]
      : [is.state === was.state ? "" : is.state, is.state === "set" ? "Bid missed" : "Bid made"];
  if (!kind) return;
  call(now, seat, kind, words);
  announce(`${nameOf(now, seat)}: ${words}`);
}

/** Whatever one move has brought about. @type {(before: Snapshot, now: Snapshot) => void} */
export function markMove(before, now) {
  if (now.hand_number !== before.hand_number) return;
  if (now.broken && !before.broken && now.settings.rules.break_spades) {
    showBriefly($(".stage"), make("div.breaking", suitIcon("S")), 1000);
    sound("broken");
  }
  for (const seat of [0, 1]) markContract(before, now, seat);
}

/** @param {Snapshot} now */
export function markDeal(now) {
  sound(now.hand_number === 1 && now.cut ? "cut" : "deal");
  state.board.animateShuffle();
}

/** Once the score sheet is open. @param {Snapshot} now */
export function markResult(now) {
  if (now.winner === null || now.seat === null) return;
  const won = now.winner === now.seat || Boolean(now.device);
  sound(won ? "won" : "lost");
  if (!won) return;
  const suits = Array.from({ length: FALLING_SUITS }, (_, i) => {
    const suit = suitIcon("SHCD"[i % 4]);
    suit.style.setProperty("--across", String(i / FALLING_SUITS));
    suit.style.setProperty("--lag", String(Math.random()));
    return suit;
  });
  showBriefly($("#sheet"), make("div.shower", ...suits), 3500);
}
