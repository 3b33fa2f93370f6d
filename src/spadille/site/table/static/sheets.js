// What has been played: the last trick, the score sheet, a hand's summary, the proof of its deal, and the series.
/** @import { Result, Scene, Snapshot } from "./types" */
import { ask } from "../../frame/static/ask.js";
import { faceOf } from "../../frame/static/board/seats.js";
import { cardOf } from "../../frame/static/board/stage.js";
import { openDialog } from "../../frame/static/dialogs.js";
import { $, all, fill, make } from "../../frame/static/dom.js";
import { count, plain, signed } from "../../frame/static/words.js";
import { checkDeal, stockOf } from "./fair.js";
import { deck, far, isDuel, isOver, near, state } from "./state.js";
import { does, margin, nameOf, resultTitle } from "./words.js";

const GRADES = {
  checked: "Fair deal",
  given: "A replayed deal",
  unverified: "Deal not checked",
  failed: "This deal failed its check",
};

/** @param {Snapshot} scene */
export function paintLastTrick(scene) {
  const trick = scene.history.findLast(({ reply }) => reply);
  if (!trick) return;
  fill($(".last-trick"), trick, () =>
    [far(scene), near(scene)].map((seat) => {
      const caption = trick.winner === seat ? make("b", does(scene, seat, "win")) : scene.names[seat];
      const card = deck.element(cardOf(trick, seat) ?? "back");
      return make(
        "div",
        card,
        make("p", caption, make("small", trick.leader === seat ? "Played first" : "Played second")),
      );
    }),
  );
}

/** @param {Snapshot} scene */
export function paintSheet(scene) {
  $("#sheet-title").textContent = isOver(scene) ? resultTitle(scene) : "Score sheet";
  $("#sheet").classList.toggle("final", isOver(scene));
  $("#outcome").textContent = margin(scene);
  const decided = scene.winner !== null && isOver(scene);
  fill($("#podium"), [decided, scene.seat], () =>
    decided ? [near(scene), far(scene)].map((seat) => finalScore(scene, seat)) : [],
  );
  for (const sheet of all(".sheet")) fill(sheet, state.results.length, () => [scoreTable(scene)]);
  paintNextStep(scene);
  paintConceding(scene);
}

/** Another feature fills this in, and the event tells it when. @param {Snapshot} scene */
function paintNextStep(scene) {
  const holder = $("#next-step");
  if (!holder.hidden || !isOver(scene) || scene.seat === null) return;
  holder.hidden = false;
  holder.dispatchEvent(new Event("match-over", { bubbles: true }));
}

/** @param {Snapshot} scene */
function paintConceding(scene) {
  const losesMatch = scene.scores[far(scene)] + 1 >= Number($("#concede").dataset.handsToWin);
  $("#conceding-title").textContent = losesMatch ? "Concede, and lose the match?" : "Concede this hand?";
  $("#conceding-cost").textContent = losesMatch
    ? "Your opponent wins this hand, and with it the match. You can’t take it back."
    : "Your opponent wins this hand right away.";
}

/** @type {(scene: Snapshot, seat: number) => HTMLElement} */
function finalScore(scene, seat) {
  const name = scene.names[seat];
  const parts = [faceOf(name, seat ? scene.bot : null), make("bdi", name), make("b", plain(scene.scores[seat]))];
  return make(seat === scene.winner ? "div.winner" : "div", ...parts);
}

/** @param {Snapshot} scene */
function scoreTable(scene) {
  const seats = [near(scene), far(scene)];
  const start = scene.settings.head_start;
  const rows = state.results.map((result) => {
    const button = make("button.quiet", String(result.number));
    button.dataset.summary = String(result.number);
    button.ariaLabel = `Hand ${result.number}`;
    const cells = seats.map((seat) => {
      const lines = result.arithmetic[seat].map(([label, points]) =>
        isDuel(scene) ? `${label}: ${signed(points)}` : label,
      );
      return make("td", plain(result.scores[seat]), ...lines.map((line) => make("small", line)));
    });
    return make("tr", make("th", button), ...cells);
  });
  if (!rows.length || start.some(Boolean)) {
    rows.unshift(
      make("tr", make("th", make("small", "Start")), ...seats.map((seat) => make("td", plain(start[seat])))),
    );
  }
  const head = make("tr", make("th", "Hand"), ...seats.map((seat) => make("th", make("bdi", scene.names[seat]))));
  return make("table.ruled", make("thead", head), make("tbody", ...rows));
}

/** @type {(result: Result, scene: Snapshot, seat: number) => HTMLElement} */
function account(result, scene, seat) {
  const [points, score] = [result.points[seat], result.scores[seat]];
  /** @type {(label: string, value: string) => HTMLElement} */
  const line = (label, value) => make("div", make("dt", label), make("dd", value));
  const total = isDuel(scene)
    ? line(`Score, with ${count(result.bags[seat], "bag")}`, `${plain(score - points)} → ${plain(score)}`)
    : line("Hands won", plain(score));
  const thrown = result.draws[seat].map((draw) => draw.thrown);
  const discards = make("p.thrown.run-on", make("small", "Threw away"), ...deck.holdings(thrown));
  discards.setAttribute("role", "img");
  discards.ariaLabel = `Threw away: ${deck.spoken(thrown)}`;
  discards.hidden = !thrown.length;
  return make(
    "div.account.column",
    make(
      "h3",
      make("bdi", scene.names[seat]),
      make(`span.${points > 0 ? "good" : points ? "bad" : ""}`, signed(points)),
    ),
    make("dl", ...result.arithmetic[seat].map(([label, value]) => line(label, signed(value))), total),
    make("div.held", ...deck.sorted(result.draws[seat].map((draw) => draw.taken)).map((card) => deck.element(card))),
    discards,
  );
}

/** @type {(result: Result, scene: Snapshot, reason: string) => HTMLElement[]} */
function proof({ deal }, scene, reason) {
  if (!deal) return [make("p", reason)];
  /** @type {(words: string, ...values: string[]) => HTMLElement} */
  const step = (words, ...values) => make("li", words, ...values.map((value) => make("code", value)));
  const values = deal.values.map((value, seat) => `${nameOf(scene, seat)}: ${value ?? "none"}`);
  const steps = make(
    "ol",
    step("Before the hand, Spadille published the SHA-256 hash of a secret.", deal.hash),
    step("Only then did each player’s browser add a random value.", ...values),
    step("After the hand, Spadille showed its secret.", deal.secret),
    step("The stock is the deck, sorted by the SHA-256 of “secret:value:value:card”.", stockOf(deal, deck).join(" ")),
  );
  return [make("p", make("b", reason)), steps];
}

/**
 * @param {Result} result
 * @param {Snapshot} scene
 * @param {string} closeLabel The label of the button that closes it.
 */
export function openSummary(result, scene, closeLabel) {
  const { grade, reason } = checkDeal(result, scene, deck);
  const notes = [
    result.tricks_skipped &&
      `${count(result.tricks_skipped, "trick")} played out for you both, since the score was settled`,
    result.by_clock && `The clock made ${count(result.by_clock, "move")}`,
  ];
  const winner = isDuel(scene) ? -1 : result.points.findIndex((points) => points > 0);
  const title = winner < 0 ? `Hand ${result.number}` : `${does(scene, winner, "win")} hand ${result.number}`;
  $("#summary-title").replaceChildren(title, ...notes.flatMap((note) => (note ? make("small", note) : [])));
  $(".accounts").replaceChildren(account(result, scene, near(scene)), account(result, scene, far(scene)));
  $("#fair span").textContent = GRADES[grade];
  $("#fair").className = `quiet ${grade}`;
  $(".proof").replaceChildren(...proof(result, scene, reason));
  $("#carry-on").textContent = closeLabel;
  const review = $("#after-hand [name=hand]");
  review.setAttribute("value", String(result.number));
  review.hidden = !(isOver(scene) || (scene.coached && scene.seat === 0));
  // Other features add these, in the slot `hand_buttons`.
  for (const button of all("[data-hand]")) {
    button.hidden = scene.seat === null || (scene.given && !isOver(scene));
    Object.assign(button.dataset, { hand: result.number, seat: near(scene) });
  }
  // Focus lands on the button, so the result is read out as its description.
  const points = [near(scene), far(scene)].map((seat) => `${nameOf(scene, seat)} ${signed(result.points[seat])}`);
  $("#carry-on").setAttribute("aria-description", points.join(", "));
  openDialog("summary");
}

const RETRY_AFTER = 5000;

/** Where the two players can ask for their running score in matches. Empty on a host that keeps none. */
const seriesAddress = $("#table").dataset.series;
/** @type {{score?: number[], words?: string, page?: string}} */
let series = {};
/** Whether the match was over when the server was last asked. @type {boolean | null} */
let askedWhenOver = null;

/** For the player's own seat. The score is first, since a narrow screen cuts the end off. */
export const seriesCaption = () => (series.score ? { text: `${series.score.join("–")} series` } : null);

/**
 * @param {Scene} scene
 * @param {() => void} repaint
 */
export function paintSeries(scene, repaint) {
  // The new score waits until the last trick has been shown.
  const over = isOver(scene) && !scene.moment;
  if (seriesAddress && scene.seat !== null && !scene.given && !scene.device && askedWhenOver !== over) {
    askedWhenOver = over;
    if (over) series = { score: series.score };
    ask(seriesAddress).then(
      (answer) => {
        if (askedWhenOver === over) series = answer;
        repaint();
      },
      () => setTimeout(() => (askedWhenOver = null), RETRY_AFTER),
    );
  }
  for (const link of all(".series-line")) {
    link.hidden = !series.words || (!over && Boolean(link.closest("#notice")));
    if (link.textContent !== series.words) link.textContent = series.words ?? "";
    link.setAttribute("href", series.page ?? "/rivals");
  }
}
