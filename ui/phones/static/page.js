// A seat's page, drawn as the kiosk describes it.

import { drawAside } from "./aside.js";
import { board } from "./board.js";
import { createChoiceButton, updateConfirmation } from "./choices.js";
import { recordCountdownEnd } from "./contacts.js";
import { byId, card, fill, grid, label, make } from "./draw.js";
import { send } from "./link.js";
import { addPressHandler, createButton } from "./press.js";

let called = 0;
let ticking;

export function drawPage(page) {
  const choices = page.choices ?? [];
  const buttons = choices.filter((choice) => !choice.at);
  const spots = choices.filter((choice) => choice.at);
  for (const state of ["called", "board", "over", "won"]) byId("page").classList.toggle(state, Boolean(page[state]));
  fill(byId("me"), page.me, label);
  fill(byId("facts"), page.facts, (facts) => facts.map(label));
  fill(byId("sentence"), page.sentence, label);
  byId("status").textContent = page.status ?? "";
  fill(byId("card"), page.card, card);
  fill(byId("cards"), page.cards, (cards) => cards.map(card));
  fill(byId("news"), page.news, (news) => news.join(" "));
  fill(byId("crew"), page.crew, (crew) => crew.map(label));
  fill(byId("board"), page.board && [page.board, spots], () => board(page.board, spots));
  fill(byId("choices"), page.counter ?? buttons, page.counter ? counter : column);
  fill(byId("peek"), page.peek, label);
  byId("peek").hidden = !page.peek;
  byId("peek").classList.toggle("primary", !page.peek?.dim);
  const hasJustTimedOut = page.has_timed_out && !byId("countdown").hidden;
  drawAside(page, hasJustTimedOut);
  updateConfirmation(page.aside ? [...choices, page.aside] : choices);
  if (hasJustTimedOut) recordCountdownEnd();
  countdown(page.countdown);
  if (page.called && page.called !== called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  called = page.called;
}

function column(choices) {
  const buttons = choices.map(createChoiceButton);
  const others = buttons.filter((button) => !button.matches(".primary"));
  return [others.length && grid(others), ...buttons.filter((button) => button.matches(".primary"))];
}

function counter({ number, most }) {
  const field = make("input", "");
  Object.assign(field, { type: "number", inputMode: "numeric", min: 0, max: most, required: true });
  field.placeholder = field.ariaLabel = `0 to ${most}`;
  const enterButton = createButton({ label: { text: "Enter" }, primary: true });
  const form = make("form", "grid of-2", field, addPressHandler(enterButton, () => form.requestSubmit()));
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ type: "pick", number, value: String(field.valueAsNumber) });
  };
  return form;
}

// Only the kiosk's clock ends a countdown; this one is for show.
function countdown(clock) {
  const [element, since] = [byId("countdown"), performance.now()];
  const [figure, bar, pauseNote] = element.children;
  clearTimeout(ticking);
  element.hidden = !clock;
  if (!clock) return;
  pauseNote.hidden = clock.running;
  function tick() {
    const left = Math.max(0, clock.left - (clock.running ? (performance.now() - since) / 1000 : 0));
    const whole = Math.ceil(left);
    figure.textContent = clock.seconds < 60 ? whole : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
    bar.value = whole / clock.seconds;
    // One frame a second spares the battery.
    if (clock.running && left) ticking = setTimeout(tick, 1000 * (left - whole + 1) + 1);
  }
  tick();
}
