// The counting questions that interrupt a match against a bot.
/** @import { Scene, Send } from "./types" */
import { actionName } from "../../frame/static/advice.js";
import { closeDialogs, openDialog } from "../../frame/static/dialogs.js";
import { $, all, make } from "../../frame/static/dom.js";
import { deck, state } from "./state.js";
import { nameOf } from "./words.js";

const quiz = /** @type {HTMLDialogElement} */ ($("#quiz"));
const quizForm = /** @type {HTMLFormElement} */ ($("form", quiz));
/** The position of the question in the dialog. */
let quizzedAt = -1;
let marked = false;

/** @param {Scene} scene */
export function paintQuiz(scene) {
  // An answer may have been lost with the connection, and then the question is asked again.
  if (state.offline && !quiz.open) quizzedAt = -1;
  const question = state.offline ? null : scene.question;
  if (!question || scene.moment || scene.clock.paused || quizzedAt === scene.position) return;
  quizzedAt = scene.position;
  $("legend", quiz).textContent = question.text + (question.several ? " Pick all that fit, or none." : "");
  $(".picks", quiz).replaceChildren(
    ...question.options.map((option, i) => {
      const input = Object.assign(make("input"), {
        type: question.several ? "checkbox" : "radio",
        name: "pick",
        value: option,
      });
      input.toggleAttribute("required", !question.several);
      const label = deck.promoted.includes(option) ? actionName(option, deck) : question.labels[i];
      return make("label", input, make("span", label));
    }),
  );
  const trick = scene.history.at(-1);
  $(".led", quiz).textContent =
    trick && !trick.reply ? `${nameOf(scene, 1)} has led the ${deck.shortName(trick.lead)}.` : "";
  showMarking(question.right, question.explanation);
  closeDialogs();
  openDialog("quiz");
  $(marked ? ".primary" : "input", quiz).focus();
}

/** @type {(right: boolean | null, explanation: string) => void} */
function showMarking(right, explanation) {
  marked = right !== null;
  const mark = make(right ? "b.good" : "b.bad", right ? "Right. " : "Not quite. ");
  $(".marking", quiz).replaceChildren(...(marked ? [mark, explanation] : []));
  $(".primary", quiz).textContent = marked ? "Play on" : "Check";
  $(".quiet", quiz).style.visibility = marked ? "hidden" : "";
  for (const input of all("input", quiz)) input.toggleAttribute("disabled", marked);
}

/** @param {Send} send */
export function listenForQuiz(send) {
  /** @type {string[] | null} */
  let picked = null;
  quizForm.addEventListener("submit", (event) => {
    event.preventDefault();
    const question = state.shown?.question;
    if (marked || !question) return quiz.close();
    picked = new FormData(quizForm).getAll("pick").map(String);
    const right = [...picked].sort().join() === [...question.answer].sort().join();
    showMarking(right, question.explanation);
    send({ type: "mark", position: quizzedAt, picked });
    $(".primary", quiz).focus();
  });
  // The clock stays stopped until the marking has been read.
  quiz.addEventListener("close", () => {
    if (!send({ type: "answer", position: quizzedAt, picked })) quizzedAt = -1;
    picked = null;
  });
}
