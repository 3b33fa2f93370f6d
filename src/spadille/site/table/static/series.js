// The two players' running score in matches, which the server tells only to them.
/** @import { Scene } from "./types" */
import { ask } from "../../frame/static/ask.js";
import { all } from "../../frame/static/dom.js";
import { hasServer } from "../../frame/static/transport.js";
import { isOver } from "./state.js";

const RETRY_AFTER = 5000;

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
  if (hasServer && scene.seat !== null && !scene.given && !scene.device && askedWhenOver !== over) {
    askedWhenOver = over;
    if (over) series = { score: series.score };
    ask(`${location.pathname.replace(/\/$/, "")}/series`).then(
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
