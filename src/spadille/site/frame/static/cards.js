// The faces and names of the cards. A card is its printed rank and suit, such as "QH", or a joker.
// The suit and the rank that it has in play are in deck.js.
import { courtFigure } from "./courts.js";
import { make, svg } from "./dom.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };
/** @type {Record<string, string>} */
export const JOKERS = { BJ: "big", LJ: "little" };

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
const cardName = (card) =>
  card in JOKERS ? `${JOKERS[card]} joker` : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** For a screen reader, which cannot see the mark on a promoted deuce. @type {(card: string, promoted: boolean) => string} */
export const spokenName = (card, promoted) => cardName(card) + (promoted && !(card in JOKERS) ? " (top trump)" : "");

/** @param {string} card */
export const printedRank = (card) => card[0].replace("T", "10");

/** As in "10♦". U+FE0E stops the suit from becoming an emoji. @param {string} card */
export const shortName = (card) =>
  card in JOKERS ? cardName(card) : `${printedRank(card)}${SUIT_SYMBOLS[card[1]]}\ufe0e`;

/** @type {(id: string, x: number, y: number, size: number) => string} */
const symbol = (id, x, y, size) =>
  `<use href="#${id}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"/>`;

/** @type {(suit: string, x: number, y: number, size: number) => string} */
const pip = (suit, x, y, size) => symbol(`suit-${suit}`, x, y, size);

/** The spade with a star, on each card above the ace. @type {(x: number, y: number, size: number) => string} */
const trumpMark = (x, y, size) => `<g class="trump-mark">${symbol("top-trump", x, y, size)}</g>`;

/** A word in capitals, stretched to a width so that any font fits. @type {(text: string, x: number, y: number, width: number) => string} */
const word = (text, x, y, width) =>
  `<text class="word" x="${x}" y="${y}" textLength="${width}" lengthAdjust="spacingAndGlyphs">${text.toUpperCase()}</text>`;

/** @type {(x: number, width: number, length: number) => string} */
const ribbon = (x, width, length) =>
  `<path class="ribbon" d="M${x} 0h${width}v${length}l${-width / 2} ${-width / 4} ${-width / 2} ${width / 4}Z"/>`;

/** A card has two drawings, and its width picks one. @type {(small: string, corner: string, middle: string) => string} */
const layouts = (small, corner, middle) =>
  `<g class="small">${small}</g><g class="full">${middle}${corner}${upsideDown(corner)}</g>`;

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
  const bust = `<g transform="translate(24 16.1) scale(0.963)">${courtFigure(rank + suit)}</g>`;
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
    ? `<g transform="translate(20 57) scale(1.4)">${courtFigure(card)}</g>`
    : pip(suit, 66, 106, 50);
  const small = `<text x="7" y="37" ${squeeze(40)}>${printedRank(card)}</text>${pip(suit, 21, 59, 28)}<g class="emblem">${emblem}</g>`;
  return layouts(small, corner, middle(card));
}

/** @param {string} card */
function promotedFace([rank, suit]) {
  const index = `<text x="5" y="36" textLength="21" lengthAdjust="spacingAndGlyphs">${rank}</text>${pip(suit, 35, 24, 18)}`;
  const small = `${ribbon(3, 42, 94)}${index}${trumpMark(24, 59, 32)}<g class="emblem">${pip(suit, 68, 108, 46)}</g>`;
  const corner = `${ribbon(4, 19, 70)}<text x="13.5" y="24">${rank}</text>${pip(suit, 13.5, 36, 14)}${trumpMark(13.5, 53, 16)}`;
  const seal = `<circle class="frame" cx="50" cy="70" r="22"/>${trumpMark(50, 63, 21)}${word("trump", 50, 82, 28)}`;
  return layouts(small, corner, pip(suit, 50, 28, 19) + upsideDown(pip(suit, 50, 28, 19)) + seal);
}

/** The big joker stands before a sun, and the little one before a moon. @param {string} card */
function jokerFace(card) {
  const size = JOKERS[card];
  const rays = Array.from({ length: 16 }, (_, i) => `<path d="M0-36 5-24H-5Z" transform="rotate(${22.5 * i})"/>`);
  const sky =
    size === "big" ? `${rays.join("")}<circle r="26"/>` : `<path d="M8-30A31 31 0 1 0 30 8 25 25 0 0 1 8-30Z"/>`;
  /** @type {(x: number, y: number, scale: number) => string} */
  const jester = (x, y, scale) =>
    `<g transform="translate(${x} ${y}) scale(${scale})"><g class="sky">${sky}</g>${symbol(`court-${card}`, 0, 2, 68)}</g>`;
  /** @param {number} scale */
  const width = (scale) => size.length * scale;
  const figure = `${jester(64, 82, 0.92)}${word("joker", 50, 132, 70)}${word(size, 60, 32, Math.min(width(12), 46))}`;
  const small = `<text x="7" y="36">${printedRank(card)}</text>${trumpMark(20, 58, 30)}<g class="emblem">${figure}</g>`;
  const corner = `<text x="13" y="24">${printedRank(card)}</text>${trumpMark(13, 37, 16)}`;
  return layouts(small, corner, word(size, 50, 25, width(7.5)) + jester(50, 70, 1.02) + word("joker", 50, 123, 42));
}

function back() {
  const weave = [24, 34, 44, 54].map((r) => `M50 ${70 - r}L${50 + r * 0.68} 70 50 ${70 + r} ${50 - r * 0.68} 70Z`);
  const rings = [16, 23, 30, 37].map((r) => `<ellipse cx="50" cy="70" rx="${r}" ry="${r * 1.45}"/>`);
  const zigzags = [10, 30, 50, 70, 90, 110].map(
    (y) => `M10 ${y}${"l20 20 20-20".repeat(2)}m0 20${"l-20-20-20 20".repeat(2)}`,
  );
  return `<rect class="cloth" x="5" y="5" width="90" height="130" rx="5"/>
    <g class="weave"><rect x="10" y="10" width="80" height="120" rx="2"/><path class="diamonds" d="${weave.join("")}"/>
    <g class="rings">${rings.join("")}</g><path class="lattice" d="${zigzags.join("")}"/></g>
    ${pip("S", 50, 69, 18)}`;
}

/**
 * @param {string} card A card, or "back".
 * @param {boolean} [promoted] Whether it counts as a spade above the ace.
 */
export function cardElement(card, promoted = false) {
  const draw = card === "back" ? back : card in JOKERS ? jokerFace : promoted ? promotedFace : face;
  const drawing = svg("", draw(card));
  drawing.setAttribute("viewBox", "0 0 100 140");
  const element = make(`span.card.${card === "back" || card in JOKERS ? card : card[1]}`, drawing);
  element.setAttribute("role", "img");
  element.ariaLabel = card === "back" ? "a card, face down" : spokenName(card, promoted);
  return element;
}

/** @param {string} suit */
export const suitIcon = (suit) => svg("suit", `<use href="#suit-${suit}"/>`);
