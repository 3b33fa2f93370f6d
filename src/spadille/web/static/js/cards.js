// The faces and names of the cards. A card is its printed rank and suit, such as "QH". Order is in deck.js.
import { make, svg } from "./dom.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** For each number, the heights of the pips in the side columns, and in the middle one. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

/** @param {string} card */
export const cardName = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** @param {string} card */
export const printedRank = (card) => card[0].replace("T", "10");

/** As in "10♦". U+FE0E stops the suit from becoming an emoji. @param {string} card */
export const shortName = (card) => `${printedRank(card)}${SUIT_SYMBOLS[card[1]]}\ufe0e`;

/** @type {(suit: string, x: number, y: number, size: number) => string} */
const pip = (suit, x, y, size) =>
  `<use href="#suit-${suit}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"/>`;

/** @param {string} drawing */
const upsideDown = (drawing) => `<g transform="rotate(180 50 70)">${drawing}</g>`;

/** @param {string} card */
function middle([rank, suit]) {
  if (rank === "A") {
    const rings = `<g class="gilt"><circle cx="50" cy="70" r="33"/><circle cx="50" cy="70" r="30"/></g>`;
    return (suit === "S" ? rings : "") + pip(suit, 50, 69, 42);
  }
  if (rank in PIPS) {
    const [sides, centre] = PIPS[rank];
    const spots = [
      ...sides.flatMap((y) => [
        [35, y],
        [65, y],
      ]),
      ...centre.map((y) => [50, y]),
    ];
    return spots.map(([x, y]) => (y > 70 ? upsideDown(pip(suit, x, 140 - y, 19)) : pip(suit, x, y, 19))).join("");
  }
  const bust = `<use href="#court-${rank}" x="24" y="16.2" width="52" height="54"/>`;
  const belt = `<path class="gilt" d="M24 70h52"/>`;
  return `<rect class="frame" x="24" y="13" width="52" height="114" rx="4"/>${bust}${upsideDown(bust)}${belt}`;
}

/** @param {string} card */
function face(card) {
  const [rank, suit] = card;
  /** @param {number} width */
  const squeeze = (width) => (rank === "T" ? `textLength="${width}" lengthAdjust="spacingAndGlyphs"` : "");
  const corner = `<text x="13" y="24" ${squeeze(20)}>${printedRank(card)}</text>${pip(suit, 13, 37, 14)}`;
  const emblem = "JQK".includes(rank)
    ? `<use href="#court-${rank}" x="33" y="74" width="62" height="62"/>`
    : pip(suit, 66, 106, 50);
  const small = `<text x="7" y="36" ${squeeze(38)}>${printedRank(card)}</text>${pip(suit, 21, 59, 28)}<g class="emblem">${emblem}</g>`;
  return `<g class="small">${small}</g><g class="full">${corner}${upsideDown(corner)}${middle(card)}</g>`;
}

function back() {
  const weave = [24, 34, 44, 54].map((r) => `M50 ${70 - r}L${50 + r * 0.68} 70 50 ${70 + r} ${50 - r * 0.68} 70Z`);
  return `<rect class="cloth" x="5" y="5" width="90" height="130" rx="5"/>
    <g class="weave"><rect x="10" y="10" width="80" height="120" rx="2"/><path d="${weave.join("")}"/></g>
    ${pip("S", 50, 69, 18)}`;
}

/** @param {string} card A card, or "back". */
export function cardElement(card) {
  const drawing = svg("", card === "back" ? back() : face(card));
  drawing.setAttribute("viewBox", "0 0 100 140");
  const element = make(`span.card.${card === "back" ? card : card[1]}`, drawing);
  element.setAttribute("role", "img");
  element.ariaLabel = card === "back" ? "a card, face down" : cardName(card);
  return element;
}

/** @param {string} suit */
export const suitIcon = (suit) => svg("suit", `<use href="#suit-${suit}"/>`);
