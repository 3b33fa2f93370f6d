// A whole match from one seat: its chance of winning, its account of skill and luck, and its costliest mistakes.
/** @import { Deck } from "../../frame/static/deck.js" */
/** @import { Frame, Place, Review } from "./types" */
import { actionName, isBid, lossInWords, percent } from "../../frame/static/advice.js";
import { $, make, svg } from "../../frame/static/dom.js";
import { bidName, signed } from "../../frame/static/words.js";
import { decisionAt } from "./diagram.js";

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

/** Such as "kept 4♣" or "played 9♦ on K♦". @type {(frame: Frame, action: string, deck: Deck) => string} */
function describeMove({ offer, led }, action, deck) {
  if (action === "blind" || action === "pass") return action === "blind" ? "bid blind" : "passed up the blind bid";
  if (offer) return `${action === "keep" ? "kept" : "refused"} ${deck.shortName(offer)}`;
  if (isBid(action)) return `bid ${bidName(Number(action))}`;
  return led ? `played ${deck.shortName(action)} on ${deck.shortName(led)}` : `led ${deck.shortName(action)}`;
}

/**
 * Paint a seat's account of skill and luck, and give the items of its list of mistakes.
 * @type {(review: Review, seat: number, deck: Deck, go: (change: Partial<Place>) => void) => HTMLElement[]}
 */
export function paintOverview(review, seat, deck, go) {
  const { start = 0.5, end = 0.5, lost = 0, given = 0, luck = 0 } = review.accounts[seat] ?? {};
  const parts = { "Own choices": -lost, "Their choices": given, Luck: luck };
  $("#plot").ariaLabel = `The chance of winning went from ${percent(start)} to ${percent(end)}.`;
  $("#account").replaceChildren(
    ...Object.entries(parts).map(([name, share]) =>
      make("div", make("dt", name), make("dd", `${signed(Math.round(100 * share))}%`)),
    ),
  );
  const items = review.costliest[seat].flatMap(([hand, move]) => {
    const decision = decisionAt(review, hand, move);
    if (!decision) return [];
    const { action, best, reason, loss } = decision;
    const title = `Hand ${hand}: ${describeMove(review.hands[hand - 1].frames[move - 1], action, deck)}`;
    const advice = make("small", make("b", `Better: ${actionName(best, deck)}. `), reason);
    const button = make(
      "button",
      make("span.listing-name", title, advice),
      make("span.tag.bad", `Cost ${lossInWords(loss)}`),
    );
    button.addEventListener("click", () => {
      go({ hand, move });
      $("#diagram").scrollIntoView({ block: "nearest" });
    });
    return make("li", button);
  });
  return items.length ? items : [make("li", make("p", "No clear mistakes."))];
}
