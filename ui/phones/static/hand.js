// The cards on the secret sheet. The thumb is busy and cannot scroll, so cards that do not fit go on further pages.

import { card, label, make } from "./draw.js";

export function createHand(faces) {
  const cards = faces.map(card);
  const list = make("div", "cards", cards);
  const nextButton = make("button", "next");
  nextButton.hidden = true;
  const pages = [];
  let pageIndex = 0;
  const isOverflowing = () => list.scrollHeight > list.clientHeight + 1;

  function showPage() {
    list.replaceChildren(...pages[pageIndex]);
    nextButton.replaceChildren(label({ text: `Slide here for more (${pageIndex + 1} of ${pages.length})` }));
  }

  return {
    element: make("div", "hand", list, nextButton),
    nextButton,
    // Measures the cards, so `element` must be visible.
    paginate() {
      if (isOverflowing()) list.closest("#secrets").classList.add("crowded");
      if (!isOverflowing()) return;
      nextButton.hidden = false;
      list.replaceChildren();
      pages.push([]);
      for (const element of cards) {
        list.append(element);
        if (isOverflowing() && pages.at(-1).length) {
          list.replaceChildren(element);
          pages.push([]);
        }
        pages.at(-1).push(element);
      }
      showPage();
    },
    showNextPage() {
      pageIndex = (pageIndex + 1) % pages.length;
      showPage();
    },
    highlightCards(indices) {
      cards.forEach((element, index) => element.classList.toggle("under", indices.includes(index)));
    },
  };
}
