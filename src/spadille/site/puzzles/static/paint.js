// All of the page but the board itself: the question, the buttons and the player's record.
/** @import { Deck } from "../../frame/static/deck.js" */
/** @import { Puzzle, Screen } from "./types" */
import { $, all, fill, make } from "../../frame/static/dom.js";
import { signed } from "../../frame/static/words.js";
import { fromNow, markIcon, verdictParts } from "./verdict.js";

const KINDS = { sure: "Find the sure win", bid: "Find the bid", draw: "Keep or refuse?", card: "Find the card" };
const SOURCES = {
  new: "",
  seen: "You’ve seen this one, so it won’t change your rating",
  missed: "You missed this one before",
  match: "From one of your matches",
};

/** @type {(screen: Screen, deck?: Deck) => void} */
export function paintPage(screen, deck) {
  const { puzzle, record } = screen;
  $("#puzzles").ariaBusy = "false";
  $("#puzzles").className = !puzzle ? "empty" : puzzle.verdict ? "judged" : "";
  $("#kind").textContent = puzzle ? KINDS[puzzle.kind] : "Your mistakes";
  $("#puzzles").dataset.kind = puzzle?.kind ?? "";
  $("#terms").textContent = puzzle?.terms.join(" · ") ?? "";
  // A phone cuts the heading short.
  $("#all-terms").textContent = puzzle ? `This puzzle: ${puzzle.terms.join(" · ")}.` : "";
  $("#rating b").textContent = String(record.rating);
  const [change, badge] = [puzzle?.verdict?.change, $("#rating > :last-child")];
  badge.textContent = change ? signed(change) : "";
  badge.className = change && change < 0 ? "bad" : "good";
  for (const holder of all(".record")) fill(holder, [record, screen.mistakes], () => recordParts(screen));
  for (const input of $("#choices").querySelectorAll("input")) {
    input.checked = input.value === screen.choices[input.name];
  }
  $("#no-puzzle").hidden = !!puzzle;
  if (puzzle && deck) paintPuzzle(puzzle, deck);
  else paintNoPuzzle(screen);
}

/** @type {(puzzle: Puzzle, deck: Deck) => void} */
function paintPuzzle(puzzle, deck) {
  const { verdict, slip, unseen, begun } = puzzle;
  $("#tip").className = slip ? "wrong" : "";
  const going = slip ? "That was a slip. Play on to see why" : begun && !verdict ? "Good so far. Keep going" : "";
  $("#source").textContent = going || SOURCES[puzzle.source];
  $("#question").textContent = slip ?? puzzle.question;

  const holder = $("#unseen");
  holder.hidden = !unseen || !!verdict;
  if (unseen) {
    const lead = `They hold ${unseen.held} of these`;
    holder.ariaLabel = `${lead}: ${deck.spoken(unseen.cards)}`;
    holder.replaceChildren(make("small", lead), ...deck.holdings(unseen.cards));
  }

  $("#verdict").hidden = !verdict;
  fill($("#verdict"), verdict && { ...verdict, back_in: 0 }, () =>
    verdict ? verdictParts(puzzle, verdict, deck) : [],
  );
  $("#give-up").hidden = !!verdict;
  $("#skip").hidden = !!verdict || begun;
  $("#again").hidden = !verdict || verdict.right;
  $("#next").hidden = !verdict;
  $("#analyze").hidden = !verdict;
  if (verdict) $("#analyze").setAttribute("href", verdict.analysis);
  else $("#analyze").removeAttribute("href");
}

/** @param {Screen} screen */
function paintNoPuzzle({ mistakes: { next_in: nextIn } }) {
  const later = nextIn === null ? "" : ` The next comes back ${fromNow(nextIn)}.`;
  say("Nothing to go over", `What you get wrong in a puzzle or a match comes back here.${later}`, "#do-others");
}

/** When not even a first screen has come. @param {string} reason */
export function paintTrouble(reason) {
  $("#no-puzzle").hidden = false;
  say("No puzzle yet", reason, "#try-loading");
}

/** @type {(title: string, text: string, button: string) => void} */
function say(title, text, button) {
  $("#no-puzzle h2").textContent = title;
  $("#no-puzzle p").textContent = text;
  for (const one of all("#no-puzzle button")) one.hidden = !one.matches(button);
}

/** @param {Screen} screen */
function recordParts({ record, mistakes }) {
  const figures = Object.entries({ Rating: record.rating, Solved: record.solved, "In a row": record.streak });
  const list = make("dl", ...figures.map(([name, value]) => make("div", make("dt", name), make("dd", String(value)))));
  const marks = record.recent.map((right) => make(`span.mark.${right ? "keep" : "refuse"}`, markIcon(right)));
  const results = make("div.results", ...marks);
  results.role = "img";
  results.ariaLabel = `Your latest results: ${record.recent.map((right) => (right ? "right" : "wrong")).join(", ")}`;
  const { kept, due } = mistakes;
  const toCome = make(
    "small",
    `${kept} ${kept === 1 ? "mistake" : "mistakes"} to do again${due ? `, ${due} ready now` : ""}`,
  );
  return [list, ...(marks.length ? [results] : []), ...(kept ? [toCome] : [])];
}
