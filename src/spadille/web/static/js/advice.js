// Showing advice, at the table and in a review.
import { shortName } from "./cards.js";
import { make } from "./dom.js";

const MOST_SHOWN = 6;

/** @param {string} action */
export const isBid = (action) => /^\d+$/.test(action);

/** @param {string} action */
export function actionName(action) {
  if (action === "keep" || action === "refuse") return action === "keep" ? "Keep" : "Refuse";
  return isBid(action) ? `Bid ${Number(action) || "nil"}` : shortName(action);
}

/** The figure alone, with no sign. @param {number} share */
export const inPercent = (share, digits = 0) => (100 * share).toFixed(digits);

/** @param {number} share */
export const percent = (share, digits = 0) => `${inPercent(share, digits)}%`;

/** An element that CSS fills to a share of its size. @type {(kind: string, share: number) => HTMLElement} */
export function gauge(kind, share) {
  const element = make(kind);
  element.style.setProperty("--share", String(share));
  return element;
}

/**
 * The chance of the match after each action, best first. The rest are folded away.
 * @param {Record<string, number>} worth
 * @param {string} best
 * @param {string} [chosen] Never folded away.
 */
export function rankedActions(worth, best, chosen) {
  const ranked = Object.keys(worth).sort((a, b) => Number(b === best) - Number(a === best) || worth[b] - worth[a]);
  /** @param {string[]} actions */
  const list = (actions) =>
    make(
      "dl.worths",
      ...actions.map((action) => {
        const value = make("dd", gauge("span.gauge", worth[action]), make("span", percent(worth[action], 1)));
        return make(action === best ? "div.best" : "div", make("dt", actionName(action)), value);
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
  return [make("small", "The chance of each number of tricks, in percent"), chart];
}
