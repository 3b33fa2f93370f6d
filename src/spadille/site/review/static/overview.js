// A whole match from one seat: its grade, the moves that mattered most, and its chance of winning.
/** @import { Place, Review } from "./types" */
import { lossInWords, percent } from "../../frame/static/advice.js";
import { $, fill, make, svg } from "../../frame/static/dom.js";
import { count } from "../../frame/static/words.js";
import { decisionAt } from "./diagram.js";

const [LEFT, WIDTH, HEIGHT] = [36, 324, 130];
/** Luck that moves the chance of winning by less than this is not worth a mention. */
const SOME_LUCK = 0.2;

/**
 * @param {Review} review
 * @param {Place} place
 * @param {(hand: number, move: number) => void} goTo
 */
export function plot({ decisions, hands, seats }, place, goTo) {
  /** @type {(hand: number, move: number) => number} */
  const x = (hand, move) => LEFT + (WIDTH * (hand - 1 + move / hands[hand - 1].frames.length)) / hands.length;
  const y = (/** @type {number} */ chance) => 6 + HEIGHT * (1 - chance);
  const mine = decisions.filter(({ seat }) => seat === place.seat);
  const points = mine.map((one) => [x(one.hand, one.move), y(one.worth[one.best])]);
  const line = [...points, [LEFT + WIDTH, y(seats[place.seat].account?.end ?? 0.5)]].join(" ");

  const levels = [0, 0.5, 1].map(
    (chance) =>
      `<path d="M${LEFT} ${y(chance)}h${WIDTH}"/><text x="${LEFT - 5}" y="${y(chance) + 3}" text-anchor="end">${100 * chance}%</text>`,
  );
  const every = Math.ceil(hands.length / 12);
  const starts = hands.map((_, i) =>
    i % every
      ? ""
      : `<path d="M${x(i + 1, 0)} 6v${HEIGHT}"/>
         <text x="${x(i + 1, 0) + 3}" y="${HEIGHT + 20}">${hands.length < 7 ? "Hand " : ""}${i + 1}</text>`,
  );
  const dots = mine.map(({ mistake }, i) =>
    mistake ? `<circle class="mistake" cx="${points[i][0]}" cy="${points[i][1]}" r="3.5"/>` : "",
  );
  const drawing = svg(
    "chart",
    `${[...levels, ...starts].join("")}<path class="area" d="M${line}V${y(0)}H${points[0]?.[0] ?? LEFT}Z"/>
     <polyline points="${line}"/><path class="here" d="M${x(place.hand, place.move)} 6v${HEIGHT}"/>${dots.join("")}`,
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

/** @type {(review: Review, seat: number) => void} */
export function paintOverview({ seats, names, finished, bot_grades: [pup, fox] }, seat) {
  const { whose, grade, few_moves, account, mistakes } = seats[seat];
  $("#grade").hidden = !finished;
  $("#grade b").textContent = String(grade ?? "");
  $("#grade span").textContent = grade === null ? "No grade" : `${whose} grade`;
  $("#grade small").textContent =
    grade === null
      ? "No move made without help could have changed the result."
      : few_moves
        ? `Out of 100, from only ${count(few_moves, "move")}. That’s too few to tell much.`
        : `Out of 100. Pup gets about ${pup}, and Fox about ${fox}.`;
  $("#mattered").hidden = !finished && !mistakes.length;
  $("#mattered h2").textContent = `The moves that mattered most${finished ? "" : " so far"}`;
  $("#no-mistakes").hidden = mistakes.length > 0;
  $("#course").hidden = !account;
  if (!account) return;
  const { start, end, lost, given, luck } = account;
  $("#plot").ariaLabel = `${whose} chance of winning went from ${percent(start)} to ${percent(end)}.`;
  const favored = seats[luck > 0 ? seat : 1 - seat].whose.replace(/^Your$/, "your");
  const cards = Math.abs(luck) < SOME_LUCK ? "The luck was about even." : `Luck was on ${favored} side.`;
  const better =
    Math.abs(lost - given) < SOME_LUCK / 4 ? "" : `${names[lost < given ? seat : 1 - seat]} made the better moves.`;
  $("#account").textContent = `${cards} ${better}`;
}

/** The moves that a hint or an undo took out of the grade. @type {(review: Review, seat: number, see: (hand: number, move: number) => void) => void} */
export function paintHelped({ decisions, hands }, seat, see) {
  const helped = decisions.filter((one) => one.seat === seat && hands[one.hand - 1].frames[one.move - 1].helped);
  const made = hands.flatMap(({ frames }) => frames).filter((one) => one.seat === seat && one.automatic).length;
  const kinds = [
    helped.length && `${count(helped.length, "move")} with a hint or an undo`,
    made && `${count(made, "move")} made automatically`,
  ];
  $("#helped").hidden = !helped.length && !made;
  $("#helped summary").textContent = `Left out of the grade: ${kinds.filter(Boolean).join(", and ")}`;
  fill($("#helped div"), [seat, helped.length], () =>
    helped.map(({ hand, move, situation }) =>
      Object.assign(make("button.chip", `Hand ${hand}, ${situation}`), { onclick: () => see(hand, move) }),
    ),
  );
}

/** @type {(review: Review, seat: number, see: (hand: number, move: number) => void) => HTMLElement[]} */
export function mistakeItems(review, seat, see) {
  return review.seats[seat].mistakes.map(({ hand, move, words }) => {
    const form = /** @type {HTMLFormElement} */ ($("#retry").cloneNode(true));
    const why = Object.assign(make("button", "See why"), { type: "button", onclick: () => see(hand, move) });
    form.removeAttribute("id");
    form.hidden = false;
    [form.hand.value, form.move.value] = [hand, move];
    form.append(why);
    const cost = lossInWords(decisionAt(review, hand, move)?.loss ?? 0);
    return make(
      "li.panel.column",
      make("p", make("b", words), make("small", `It cut the chance to win by ${cost}.`)),
      form,
    );
  });
}
