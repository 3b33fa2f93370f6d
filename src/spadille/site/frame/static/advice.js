// Showing the coach's advice, and the wait for it.
/** @import { Deck } from "./deck.js" */
import { make } from "./dom.js";

const MOST_SHOWN = 6;
/** As in coach/reasons/stakes.py. A move this far behind the best is measured only roughly. */
const MUCH_WORSE = 0.1;
/** @type {Record<string, string>} */
const CHOICES = { keep: "Keep", refuse: "Refuse", blind: "Bid blind", pass: "Pass" };

/** @param {string} action */
const isBid = (action) => /^\d+$/.test(action);

/** @type {(action: string, deck: Deck) => string} */
export function actionName(action, deck) {
  if (action in CHOICES) return CHOICES[action];
  const name = isBid(action) ? `bid ${Number(action) || "nil"}` : deck.shortName(action);
  return name[0].toUpperCase() + name.slice(1);
}

/** The figure alone, with no sign. Nothing is rounded up to 100. @param {number} share */
export const inPercent = (share, digits = 0) =>
  Math.min(100 * share, share < 1 ? 100 - 10 ** -digits : Infinity).toFixed(digits);

/** @param {number} share */
export const percent = (share, digits = 0) => `${inPercent(share, digits)}%`;

/** @type {(worth: Record<string, number>, action: string) => boolean} */
export const isMuchWorse = (worth, action) => Math.max(...Object.values(worth)) - worth[action] >= MUCH_WORSE;

/** @param {number} loss */
export const lossInWords = (loss, digits = 0) =>
  loss < MUCH_WORSE ? percent(loss, digits) : `over ${percent(MUCH_WORSE)}`;

/** An element that CSS fills to a share of its size. @type {(kind: string, share: number) => HTMLElement} */
export function gauge(kind, share) {
  const element = make(kind);
  element.style.setProperty("--share", String(share));
  return element;
}

/**
 * The chance of the match after each action, best first. The rest are folded away.
 * @param {Deck} deck
 * @param {Record<string, number>} worth
 * @param {string} best
 * @param {string} [chosen] Never folded away.
 */
export function rankedActions(deck, worth, best, chosen) {
  const ranked = Object.keys(worth).sort((a, b) => Number(b === best) - Number(a === best) || worth[b] - worth[a]);
  /** @param {string[]} actions */
  const list = (actions) =>
    make(
      "dl.worths",
      ...actions.map((action) => {
        const value = isMuchWorse(worth, action)
          ? make("dd", make("span", "much worse"))
          : make("dd", gauge("span.gauge", worth[action]), make("span", percent(worth[action], 1)));
        return make(action === best ? "div.best" : "div", make("dt", actionName(action, deck)), value);
      }),
    );
  const shown = ranked.filter((action, place) => place < MOST_SHOWN || action === chosen);
  const rest = ranked.filter((action) => !shown.includes(action));
  const more = rest.length ? [make("details", make("summary", `${rest.length} more`), list(rest))] : [];
  return [make("small", "The chance of winning the match"), list(shown), ...more];
}

/** @param {number[]} chances Of 0 to 13 tricks. */
export function trickChart(chances) {
  const bars = chances.map((chance, tricks) =>
    make("span", chance >= 0.02 ? inPercent(chance) : "", gauge("b", chance), String(tricks)),
  );
  const chart = make("div.spread", ...bars);
  chart.role = "img";
  chart.ariaLabel = chances
    .flatMap((chance, n) => (chance >= 0.02 ? `${n} tricks: ${percent(chance)}` : []))
    .join(", ");
  return [make("small", "The chance of each number of tricks with this bid, in percent"), chart];
}

const WHY_SLOW = "On Spadille’s first run the coach has to warm up, which can take a minute. After that it is quick.";

/**
 * If the wait is longer than usual, the likely reason appears under the bar.
 * @param {number} usual In milliseconds.
 */
export function progressBar(usual) {
  const bar = make("progress");
  bar.ariaLabel = "The coach is working";
  const holder = make("div.loading", bar);
  setTimeout(() => holder.append(make("p.hint", WHY_SLOW)), usual);
  return holder;
}
