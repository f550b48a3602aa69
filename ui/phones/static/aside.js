// The button for interrupting. A game that has `reacts` keeps it in one position, and pressing it is then a race.

import { selectChoice } from "./choices.js";
import { timing } from "./contacts.js";
import { byId, fill } from "./draw.js";
import { send } from "./link.js";
import { addPressHandler, createButton } from "./press.js";

// Set while the button outlasts its countdown, so that a late tap still counts as a claim.
let lateTimer = null;

export function drawAside(page, hasJustTimedOut = false) {
  const { aside, reacts } = page;
  clearTimeout(lateTimer);
  lateTimer = null;
  if (hasJustTimedOut && reacts && !aside && byId("aside")?.disabled === false) {
    lateTimer = setTimeout(drawAside, timing.lateTap * 1000, page);
    return;
  }
  const choice = aside ? { ...aside, primary: false } : reacts && { label: { text: reacts } };
  fill(byId("reaction"), choice, () => {
    const button = Object.assign(createButton(choice), { id: "aside", disabled: !aside });
    const interrupt = () => (lateTimer === null || choice.warning ? selectChoice(choice) : send({ type: "claim" }));
    return addPressHandler(button, interrupt, { isHold: choice.hold, isPermanent: Boolean(reacts) });
  });
}
