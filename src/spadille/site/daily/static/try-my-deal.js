// Making a "Try my deal" link. It opens in a dialog, because leaving a live table could cost the match.
import { askCoach, reasonOf } from "../../frame/static/ask.js";
import { openDialog, toast } from "../../frame/static/dialogs.js";
import { $, onClick } from "../../frame/static/dom.js";

// The page keeps the button's `data-hand` and `data-seat` up to date.
onClick("deal", async (_, { dataset: { hand, seat } }) => {
  const holder = $("#try-my-deal [data-address]");
  try {
    const { address, link, reach } = await askCoach(holder.dataset.address ?? "", `hand=${hand}&seat=${seat}`);
    $("input", holder).setAttribute("value", link);
    Object.assign($("[data-share]", holder).dataset, { share: link, text: "Try my deal at Spades" });
    $(".hint", holder).hidden = reach !== "machine";
    $("a", holder).setAttribute("href", address);
    openDialog("try-my-deal");
  } catch (error) {
    toast(reasonOf(error));
  }
});
