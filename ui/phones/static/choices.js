// Sends the choices that are made in the open, and asks first about one that has a warning.

import { byId, make } from "./draw.js";
import { send } from "./link.js";
import { addPressHandler, createButton } from "./press.js";

const dialog = byId("confirmation");
let unconfirmedChoice = null;

export function createChoiceButton(choice) {
  return addPressHandler(createButton(choice), () => selectChoice(choice), { isHold: choice.hold });
}

export function selectChoice(choice) {
  if (choice.warning) requestConfirmation(choice);
  else send(choice.pick);
}

// The primary button goes back, so repeated taps never confirm. `isHold` makes the confirmation take a hold.
export function requestConfirmation(choice, isHold = false) {
  const confirm = () => {
    closeConfirmation();
    send(choice.pick);
  };
  const confirmButton = createButton({ label: choice.label, pick: choice.pick, hold: isHold });
  const backButton = createButton({ label: { text: "Go back" }, primary: true });
  addPressHandler(confirmButton, confirm, { isHold });
  addPressHandler(backButton, closeConfirmation);
  const warning = choice.warning && make("p", "", choice.warning);
  dialog.replaceChildren(make("div", "", make("h2", "", "Are you sure?"), warning, confirmButton, backButton));
  dialog.hidden = false;
  unconfirmedChoice = choice;
}

// Closes the dialog unless its choice is among `offeredChoices`.
export function updateConfirmation(offeredChoices) {
  if (unconfirmedChoice && !offeredChoices.some((choice) => isSameChoice(choice, unconfirmedChoice))) {
    closeConfirmation();
  }
}

export function isSameChoice({ pick: first }, { pick: second }) {
  return first.number === second.number && first.value === second.value;
}

function closeConfirmation() {
  unconfirmedChoice = null;
  dialog.hidden = true;
  dialog.replaceChildren();
}
