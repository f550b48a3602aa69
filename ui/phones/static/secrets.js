// Secrets are asked for once the pad has been held for a moment, and are gone from the page when that finger lifts.

import { isSameChoice } from "./choices.js";
import { startGuard, timing, trackContact } from "./contacts.js";
import { byId, grid, label, make } from "./draw.js";
import { createHand } from "./hand.js";
import { send } from "./link.js";
import { canStartHold, createButton, startHold } from "./press.js";

// Time on the screen after which letting go counts as having read the cards, as a fraction of the hold time.
const READING_FRACTION = 0.5;

const pad = byId("peek");
const sheet = byId("secrets");
// The press on the pad, or null.
let press = null;
// What the sheet shows, or null.
let view = null;
// A choice with a warning, which the next press asks about. The warning is as secret as the choice.
let unconfirmedChoice = null;
let isRequestPending = false;
let isResponseOutdated = false;

// Asks afresh while the pad is held, one request at a time.
export function requestSecrets() {
  if (!press?.isHeld) return;
  if (!isRequestPending) send({ type: "look" });
  [isRequestPending, isResponseOutdated] = [true, isRequestPending];
}

export function clearRequest() {
  isRequestPending = isResponseOutdated = false;
}

export function showSecrets(secrets) {
  const isOutdated = isResponseOutdated;
  clearRequest();
  if (isOutdated) requestSecrets();
  if (!press?.isHeld || JSON.stringify(secrets) === JSON.stringify(view?.secrets)) return;
  clearView();
  const choices = secrets.choices ?? [];
  if (unconfirmedChoice && !choices.some((choice) => isSameChoice(choice, unconfirmedChoice))) unconfirmedChoice = null;
  const offeredChoices = unconfirmedChoice ? [{ ...unconfirmedChoice, warning: "" }] : choices;
  const buttons = offeredChoices.map((choice) => Object.assign(createButton(choice), { choice }));
  // Choices start at a different one each time, so that the thumb's path does not give one away.
  if (!secrets.in_order) buttons.push(...buttons.splice(0, Math.floor(press.rotation * buttons.length)));
  const question = unconfirmedChoice && { label: { text: "Are you sure?" }, text: unconfirmedChoice.warning };
  const hand = createHand(question ? [question] : secrets.cards);
  const status = byId("status").textContent;
  sheet.className = secrets.cards.length > 4 || choices.length > 6 ? "crowded" : "";
  sheet.replaceChildren(hand.element, make("div", "controls", status && make("p", "status", status), grid(buttons)));
  sheet.hidden = false;
  hand.paginate();
  view = { secrets, hand, isSettled: startGuard() };
  if (secrets.seen) {
    setInstruction("Keep holding to read");
    view.readingTimer = setTimeout(markAsRead, timing.hold * READING_FRACTION * 1000);
  } else {
    setInstruction(question ? "Slide up to confirm, or let go to go back" : secrets.text);
  }
}

function markAsRead() {
  view.isRead = true;
  pad.classList.add("read");
  setInstruction(view.secrets.text);
}

function setInstruction(text) {
  pad.querySelector(".instead")?.remove();
  if (text) pad.append(make("span", "instead", label({ text })));
}

function clearView() {
  clearTimeout(view?.readingTimer);
  view?.cancelHold?.();
  view = null;
  sheet.hidden = true;
  sheet.replaceChildren();
  pad.classList.remove("read");
}

// Only a movement selects, so choices that appear under a motionless finger are not taken when it lifts.
function handleMove(event) {
  if (!view?.isSettled()) return;
  const button = document.elementFromPoint(event.clientX, event.clientY)?.closest("#secrets button");
  if (button === view.button) return;
  view.cancelHold?.();
  view.button?.classList.remove("under");
  Object.assign(view, { button, choice: null, cancelHold: null });
  view.hand.highlightCards(button?.choice?.cards ?? []);
  const arm = () => {
    view.choice = button.choice;
    button.classList.add("under");
  };
  if (button === view.hand.nextButton) view.hand.showNextPage();
  else if (button?.choice.hold) view.cancelHold = startHold(button, arm);
  else if (button) arm();
}

function handleRelease() {
  if (!view) return false;
  const { choice } = view;
  unconfirmedChoice = choice?.warning ? choice : null;
  const pick = view.isRead ? view.secrets.seen : !unconfirmedChoice && choice?.pick;
  if (pick) send(pick);
  return true;
}

function endPress() {
  clearTimeout(press.timer);
  press = null;
  clearView();
  setInstruction(unconfirmedChoice && "Hold again to confirm");
}

// Withdraws the request for a confirmation, when the prompt that it belongs to has closed.
export function discardUnconfirmedChoice(openPromptNumber) {
  if (!unconfirmedChoice || unconfirmedChoice.pick.number === openPromptNumber) return;
  unconfirmedChoice = null;
  if (!press) setInstruction("");
}

pad.onpointerdown = (event) => {
  if (press || event.button || !canStartHold(pad, event)) return;
  trackContact(event, { onMove: handleMove, onRelease: handleRelease, onRest() {}, onEnd: endPress });
  // A tap ends before this timer, so it shows nothing and is not recorded as a look.
  const timer = setTimeout(() => {
    press.isHeld = true;
    requestSecrets();
  }, timing.guard * 1000);
  press = { timer, isHeld: false, rotation: Math.random() };
};
