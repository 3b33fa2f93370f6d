// The chance of winning over the match, with one seat's mistakes marked.
/** @import { Place, Review } from "./types" */
import { svg } from "../../frame/static/dom.js";

const [LEFT, WIDTH, HEIGHT] = [36, 324, 130];

/**
 * @param {Review} review
 * @param {Place} place
 * @param {(hand: number, move: number) => void} goTo
 */
export function plot({ decisions, hands, accounts }, place, goTo) {
  /** @type {(hand: number, move: number) => number} */
  const x = (hand, move) => LEFT + (WIDTH * (hand - 1 + move / hands[hand - 1].frames.length)) / hands.length;
  const y = (/** @type {number} */ chance) => 6 + HEIGHT * (1 - chance);
  const mine = decisions.filter(({ seat }) => seat === place.seat);
  const points = mine.map((one) => [x(one.hand, one.move), y(one.worth[one.best])]);
  const line = `M${[...points, [LEFT + WIDTH, y(accounts[place.seat]?.end ?? 0.5)]].join("L")}`;

  const levels = [0, 0.5, 1].map(
    (chance) =>
      `<path class="rule" d="M${LEFT} ${y(chance)}h${WIDTH}"/><text x="${LEFT - 5}" y="${y(chance) + 3}" text-anchor="end">${100 * chance}%</text>`,
  );
  const every = Math.ceil(hands.length / 12);
  const starts = hands.map((_, i) =>
    i % every
      ? ""
      : `<path class="rule" d="M${x(i + 1, 0)} 6v${HEIGHT}"/>
         <text x="${x(i + 1, 0) + 3}" y="${HEIGHT + 20}">${hands.length < 7 ? "Hand " : ""}${i + 1}</text>`,
  );
  const dots = mine.map(({ mistake }, i) =>
    mistake ? `<circle class="mistake" cx="${points[i][0]}" cy="${points[i][1]}" r="3.5"/>` : "",
  );
  const drawing = svg(
    "",
    `${[...levels, ...starts].join("")}<path class="area" d="${line}V${y(0)}H${points[0]?.[0] ?? LEFT}Z"/>
     <path class="line" d="${line}"/><path class="here" d="M${x(place.hand, place.move)} 6v${HEIGHT}"/>${dots.join("")}`,
  );
  drawing.setAttribute("viewBox", `0 0 ${LEFT + WIDTH} ${HEIGHT + 24}`);
  drawing.addEventListener("click", ({ clientX }) => {
    const box = drawing.getBoundingClientRect();
    const away = points.map(([at]) => Math.abs(at - ((clientX - box.x) / box.width) * (LEFT + WIDTH)));
    const nearest = mine[away.indexOf(Math.min(...away))];
    if (nearest) goTo(nearest.hand, nearest.move);
  });
  return drawing;
}
