// How the page reaches `coach/puzzles/`. No other script of the page knows that there is a server.
/** @import { Screen } from "./types" */
import { ask } from "../../frame/static/ask.js";

const ADDRESS = "/puzzles/now";

export const transport = {
  /** `screen(student.posed(…))`. @type {() => Promise<Screen>} */
  load: () => ask(ADDRESS),
  /** `screen(student.granted(request, …), before=student)`. @type {(request: Record<string, string>) => Promise<Screen>} */
  send: (request) => ask(ADDRESS, new URLSearchParams(request)),
};
