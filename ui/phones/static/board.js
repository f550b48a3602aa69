// The kiosk's image of the board. A target can be finer than a thumb, so the one under it is named until it lifts.

import { requestConfirmation, selectChoice } from "./choices.js";
import { isStrayTap, startGuard, trackContact } from "./contacts.js";
import { make } from "./draw.js";
import { createButton } from "./press.js";

// Returns the choice whose target contains the point (x, y); where targets overlap, the one with the nearest centre.
function findChoice(choices, x, y) {
  const getDistance = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
  const containsPoint = (choice) =>
    choice.is_round
      ? getDistance(choice) <= choice.size[0] / 2
      : [x, y].every((value, axis) => Math.abs(value - choice.at[axis]) <= choice.size[axis] / 2);
  return choices.filter(containsPoint).sort((first, second) => getDistance(first) - getDistance(second))[0];
}

// A finger that stays on the board is resting, so a target that takes a hold is held in the dialog instead.
function selectTarget(choice) {
  if (choice.hold) requestConfirmation(choice, true);
  else selectChoice(choice);
}

export function board(picture, choices) {
  const image = make("img", "");
  Object.assign(image, { src: `data:image/jpeg;base64,${picture}`, alt: "The board", draggable: false });
  const spots = choices.map((choice) => {
    const spot = createButton(choice);
    const [left, top, width, height] = [...choice.at, ...choice.size].map((fraction) => `${fraction * 100}%`);
    spot.className = choice.is_round ? "spot round" : "spot";
    Object.assign(spot.style, { left, top, width, height });
    // A spot gets no pointer events, so this is for a keyboard or a screen reader.
    spot.onclick = () => selectTarget(choice);
    return spot;
  });
  const lens = make("output", "");
  const frame = make("div", "frame", image, spots, lens);
  const isSettled = startGuard();

  function getChoiceAt(event) {
    const box = frame.getBoundingClientRect();
    return findChoice(choices, (event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height);
  }

  function highlightChoice(choice) {
    spots.forEach((spot, index) => spot.classList.toggle("under", choices[index] === choice));
    lens.textContent = choice?.label.text ?? "";
  }

  frame.onpointerdown = (downEvent) => {
    if (downEvent.button || !isSettled() || isStrayTap(downEvent)) return;
    trackContact(downEvent, {
      onMove: (event) => highlightChoice(getChoiceAt(event)),
      onRelease(event) {
        const choice = frame.isConnected && getChoiceAt(event);
        if (choice) selectTarget(choice);
        return Boolean(choice);
      },
      onEnd: () => highlightChoice(null),
    });
    highlightChoice(getChoiceAt(downEvent));
  };
  return frame;
}
