// Hands that the server wrote as text, set out suit by suit.
import { Deck } from "../../frame/static/deck.js";
import { all } from "../../frame/static/dom.js";

const deck = Deck.ofPage();

for (const holder of all("[data-holdings]")) {
  const cards = holder.dataset.holdings?.match(/\w+/g) ?? [];
  holder.setAttribute("role", "img");
  holder.ariaLabel = deck.spoken(cards);
  holder.append(...deck.holdings(cards));
}
