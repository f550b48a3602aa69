// Buttons that behave like the kiosk's: a fresh one ignores presses for a moment, and some take a hold.

import { cancelOtherContacts, isStrayTap, startGuard, timing, trackContact } from "./contacts.js";
import { card, label, make } from "./draw.js";

// A finger that lands this near an edge of the page may be gripping the phone, so it can tap but not hold.
const EDGE_PX = 20;

export function createButton(choice) {
  const element = make("button", "", choice.face ? card(choice.face) : label(choice.label));
  element.type = "button";
  element.classList.toggle("primary", Boolean(choice.primary));
  element.classList.toggle("hold", Boolean(choice.hold));
  if (choice.pick) element.dataset.pick = `${choice.pick.number} ${choice.pick.value}`;
  return element;
}

// Calls `action` when `element` is tapped, or held if `isHold`. `isPermanent` is for a button that never moves or
// changes its meaning, so that neither an early tap nor a late one can have been meant for something else.
export function addPressHandler(element, action, { isHold = false, isPermanent = false } = {}) {
  const isSettled = isPermanent ? () => true : startGuard();
  element.onpointerdown = (event) => {
    if (event.button || element.disabled || !isSettled()) return;
    if (isHold && canStartHold(element, event)) trackHold(element, event, action);
    if (!isHold && !isStrayTap(event, isPermanent)) trackTap(element, event, action);
  };
  // Only a keyboard or a screen reader clicks with no press.
  element.onclick = ({ detail }) => {
    if (!detail && isSettled()) action();
  };
  return element;
}

// A browser also gives an element the touches that land near it, so the point of the pointerdown `event` is checked.
export function canStartHold(element, event) {
  const { clientX, clientY } = event;
  return containsPoint(element, event) && Math.min(clientX, innerWidth - clientX, innerHeight - clientY) > EDGE_PX;
}

// Fills `element` over the hold time and then calls `onComplete`. Returns a function that cancels this.
export function startHold(element, onComplete) {
  const options = { duration: timing.hold * 1000, fill: "forwards" };
  const animation = element.animate({ backgroundSize: ["0% 100%", "100% 100%"] }, options);
  const timer = setTimeout(onComplete, options.duration);
  return () => {
    animation.cancel();
    clearTimeout(timer);
  };
}

// An element that has been removed has an empty box, so it contains no point.
function containsPoint(element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return clientX > box.left && clientX < box.right && clientY > box.top && clientY < box.bottom;
}

function trackTap(element, downEvent, action) {
  element.classList.add("under");
  trackContact(downEvent, {
    onRelease(event) {
      if (!containsPoint(element, event)) return false;
      action();
      return true;
    },
    onEnd: () => element.classList.remove("under"),
  });
}

function trackHold(element, downEvent, action) {
  let isComplete = false;
  const cancelHold = startHold(element, () => {
    if (!element.isConnected) return;
    isComplete = true;
    cancelOtherContacts(downEvent);
    action();
  });
  const cancelContact = trackContact(downEvent, {
    onMove: (event) => isComplete || containsPoint(element, event) || cancelContact(),
    onRelease: () => isComplete,
    onRest() {},
    onEnd: cancelHold,
  });
}
