// Loads a page again once it is out of date, which is when the server's has another `data-stamp`.
import { all } from "./dom.js";

const LOOK_EVERY = 20_000;

/** @param {ParentNode} page */
const stampOf = (page) => all("[data-stamp]", page)[0]?.dataset.stamp;

async function look() {
  if (document.hidden) return;
  const text = await fetch(location.href)
    .then((answer) => answer.text())
    .catch(() => "");
  const stamp = stampOf(new DOMParser().parseFromString(text, "text/html"));
  if (stamp && stamp !== stampOf(document)) location.reload();
}

document.addEventListener("visibilitychange", look);
setInterval(look, LOOK_EVERY);
