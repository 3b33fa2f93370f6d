// The twelve court figures, each a bust in a box of 54 by 56. A shape with no fill takes the suit's colour.
const GOLD = "#d9a943";
const STEEL = "#aab3bc";
const LEAF = "#4c8a4f";
const ROSE = "#c93a45";

/** @type {(outline: string, fill?: string) => string} */
const shape = (outline, fill) => `<path d="${outline}"${fill ? ` fill="${fill}"` : ""}/>`;
/** @type {(outline: string, colour: string, width?: number) => string} */
const line = (outline, colour, width = 1) =>
  `<path d="${outline}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;
/** @type {(x: number, y: number, radius: number, fill?: string) => string} */
const dot = (x, y, radius, fill) => `<circle cx="${x}" cy="${y}" r="${radius}"${fill ? ` fill="${fill}"` : ""}/>`;
/** @type {(x: number, y: number, radius: number) => string} */
const flower = (x, y, radius) => dot(x, y, radius, ROSE) + dot(x, y, radius / 2.6, GOLD);
/** @param {string} colour */
const staff = (colour) => line("M7 54V20", colour, 1.8);

/** Each suit is one family. @type {Record<string, {skin: string, robe: string}>} */
const FAMILIES = {
  S: { skin: "#f1d3b0", robe: "#27406e" },
  H: { skin: "#f6d9c0", robe: "#8e1f3a" },
  D: { skin: "#a86c43", robe: "#dd8a22" },
  C: { skin: "#d6a274", robe: "#2c6a48" },
};

/** What each has behind the head, and in front of it: beard, headgear and something in the hand. @type {Record<string, string[]>} */
const FIGURES = {
  KS: [
    shape("M17 18h20c1 6 1 11 4 17H13c3-6 3-11 4-17Z", "#8d949b"),
    shape("M19.5 28c2 4 5 2 7.5 2s5.5 2 7.5-2c1 9-3 15-7.5 20-4.5-5-8.5-11-7.5-20Z", "#d5d9dc") +
      shape("M17 19 14 5l7.5 7L27 1l5.5 11L40 5l-3 14Z", GOLD) +
      shape("M5 40V10l2-5 2 5v30Z", STEEL) +
      line("M2 41h10M7 41v9", GOLD, 2.4),
  ],
  KH: [
    dot(18, 27, 5, "#c98a34") + dot(36, 27, 5, "#c98a34"),
    shape("M27 29c-3-2-5 2-8 0 1 4 6 4 8 2 2 2 7 2 8-2-3 2-5-2-8 0Z", "#b5742a") +
      shape("M18 17C10 7 22 3 27 9c5-6 17-2 9 8Z") +
      line("M18 17C10 7 22 3 27 9c5-6 17-2 9 8M27 3v14M18 18h18", GOLD, 2.4) +
      staff("#7a5230") +
      shape("M7 17 1 13v15l6-4 5-1v-5Z", STEEL),
  ],
  KD: [
    "",
    shape("M19.5 27c2 5 5 2 7.5 2s5.5 3 7.5-2c1 8-3 12-7.5 12s-8.5-4-7.5-12Z", "#2b2320") +
      shape("M18 21C10 13 17 6 27 6s17 7 9 15q-9-5-18 0Z", "#fffaea") +
      line("M18 21C10 13 17 6 27 6s17 7 9 15q-9-5-18 0M17 11q8 1 14 7m6-7q-6 1-10 4", GOLD, 1.3) +
      shape("m27 1 4 9-4 6-4-6Z") +
      staff(GOLD) +
      shape("m7 9 5 7-5 7-5-7Z"),
  ],
  KC: [
    shape("M17 18h20l3 17H14Z", "#7a3f1e"),
    shape("M19.5 28c2 4 5 2 7.5 2s5.5 2 7.5-2c2 7 1 12-2 17L27 39l-5.5 6c-3-5-4-10-2-17Z", "#96502a") +
      shape("M17 19v-8l5 3 5-5 5 5 5-3v8Z", GOLD) +
      [17, 27, 37].map((x) => dot(x, x === 27 ? 6 : 9, 3, GOLD)).join("") +
      dot(8, 42, 6, GOLD) +
      line("M8 36v-8m-3 3h6M2 42h12", "#8a6516", 1.5),
  ],
  QS: [
    shape("M27 13c9 0 11 7 11 14l3 17H13l3-17c0-7 2-14 11-14Z", "#23252e"),
    shape("M19 24c0-6 4-8 8-8s8 2 8 8l-8-5Z", "#23252e") +
      shape("M18 18 14 8l7 5V4l4 7 2-10 2 10 4-7v9l7-5-4 10q-9-4-18 0Z", STEEL) +
      staff(STEEL) +
      shape("m7 9 2 5 4 2-4 2-2 5-2-5-4-2 4-2Z", GOLD),
  ],
  QH: [
    shape("M27 12c10 0 13 8 12 14s7 9 3 17H12c-4-8 4-11 3-17s2-14 12-14Z", "#dfa945"),
    shape("M19 25c0-7 4-9 8-9s8 2 8 9c-3-1-7-3-8-6-1 3-5 5-8 6Z", "#dfa945") +
      flower(18, 16, 3.4) +
      flower(36, 16, 3.4) +
      flower(27, 11.5, 4.4) +
      line("M8 54C9 44 6 38 7 30m1 12 4-4", LEAF, 1.6) +
      flower(7, 27, 5),
  ],
  QD: [
    "",
    shape("M19 23C13 15 15 4 26 3c11-1 16 9 9 20q-8-7-16 0Z") +
      line("M19 21q8-7 16 0M17 14q9-7 20-2M19 8q7-4 15-1", GOLD, 1.7) +
      line("M18.5 29a2.3 2.3 0 1 0 .1 0m16.9 0a2.3 2.3 0 1 0 .1 0", GOLD, 1.2) +
      shape("M9 50 0 37q9-8 18 0Z", "#fffaea") +
      line("M9 50 0 37q9-8 18 0ZM9 50 5 34m4 16 4-16", GOLD),
  ],
  QC: [
    shape("M27 7 40 17l2 24H12l2-24Z") + shape("M17 22h20v19h-4V30H21v11h-4Z", "#6b4226"),
    line("M17 31V19l10-8 10 8v12", GOLD, 3) +
      shape("M19 23v-3l8-6 8 6v3l-8-4Z", "#6b4226") +
      line("M7 54V28", LEAF, 1.6) +
      dot(7, 22, 3.2, LEAF) +
      dot(3.5, 27, 3.2, LEAF) +
      dot(10.5, 27, 3.2, LEAF),
  ],
  JS: [
    shape("M27 9C28 1 40 0 44 8c-6-2-10-1-13 4Z"),
    shape("M17 33V20a10 11 0 0 1 20 0v13l-4-2v-9h-4.7v5h-2.6v-5H21v9Z", STEEL) +
      line("M17 20h20", GOLD, 1.8) +
      staff("#7a5230") +
      shape("M7 4c4 7 4 12 0 17-4-5-4-10 0-17Z", STEEL),
  ],
  JH: [
    shape("M18 18h18l2 15H16Z", "#b9772f"),
    shape("M31 15C33 7 40 3 47 4c-2 7-8 11-16 11Z", GOLD) +
      shape("M17 20c-5-2-4-8 3-10 8-2 16 0 18 4 1 2 0 5-1 6Z") +
      line("M18 19h18", GOLD, 2.4) +
      line("M8 43V24", "#7a5230", 2.4) +
      shape("M8 37c8 6 7 16 0 16s-8-10 0-16Z", "#c98a34") +
      dot(8, 46, 1.8, "#4a2f17"),
  ],
  JD: [
    dot(19, 24, 3.6, "#2b2320") + dot(35, 24, 3.6, "#2b2320"),
    shape("M20 17l1-10h12l1 10Z") +
      shape("M10 15q17 5 34 0-3 6-17 6t-17-6Z") +
      line("M21 14h12", GOLD, 2) +
      line("M7 53V33m0 18h4m-4-4h3M7 33a4 4 0 1 0-.1 0", GOLD, 2),
  ],
  JC: [
    shape("M27 10c5-6 11-6 17-3-5 2-6 5-6 9 3 8 2 16-1 23H17c-5-12-3-25 10-29Z", LEAF),
    shape("M19 24c0-6 4-8 8-8s8 2 8 8l-4-4-3 2-3-2Z", "#4a2f17") +
      line("M10 18C1 28 1 44 10 54", "#7a5230", 2) +
      line("M10 18v36", "#8d949b", 0.6),
  ],
};

/** @param {string} card A king, a queen or a jack. */
export function courtFigure(card) {
  const [[behind, inFront], { skin, robe }] = [FIGURES[card], FAMILIES[card[1]]];
  const mouth = card[0] === "Q" ? shape("M24.8 30.5h4.4q-2.2 2.8-4.4 0Z", ROSE) : line("M25 31q2 1.2 4 0", "#33302c");
  return [
    behind,
    shape("M3 56c1-11 9-16 17-18h14c8 2 16 7 17 18Z", robe),
    shape("M19 38h16l-3 18H22Z"),
    line("M18.5 39 22 56m13.5-17L32 56", GOLD, 1.8),
    `<use href="#suit-${card[1]}" x="37" y="45" width="9" height="9" fill="#fffaea"/>`,
    shape("M19.5 18h15v9c0 3-1.5 6-4.5 7.5V39l-3 2-3-2v-4.5c-3-1.5-4.5-4.5-4.5-7.5Z", skin),
    dot(23.7, 25, 1, "#26221f") + dot(30.3, 25, 1, "#26221f") + mouth,
    inFront,
  ].join("");
}
