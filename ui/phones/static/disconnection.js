// The panel that covers the page while there is no link, and says why.

import { byId, make } from "./draw.js";

const SCAN = "On the kiosk, open Menu and tap Use phones. Then scan the code with this phone's camera.";
const TEXTS_BY_REASON = {
  unreachable: ["Looking for the kiosk…", "Stay on its Wi-Fi. This page reconnects if the kiosk has a game open with phones on."],
  closed: ["The kiosk has closed the game", "If the game is continued, this page reconnects."],
  phonesOff: ["Phones are turned off", "Play on the kiosk. If phones are turned on again, ask for your seat again."],
  noKey: ["Scan the kiosk's code", `The address alone lacks the kiosk's key. ${SCAN}`],
  wrongKey: ["Scan the kiosk's code again", `This page's key is not the kiosk's. ${SCAN}`],
  unsupported: ["This browser cannot join", "It needs WebAssembly, which Lockdown Mode turns off. Play on the kiosk."],
};

const panel = byId("lost");

// With no `reason`, the last one stands: a retry that fails says nothing new.
export function showDisconnection(reason = panel.dataset.reason ?? "unreachable") {
  const [title, advice] = TEXTS_BY_REASON[reason];
  if (panel.dataset.reason !== reason) panel.replaceChildren(make("p", "", make("b", "", title), advice));
  panel.dataset.reason = reason;
  panel.hidden = false;
}

export function hideDisconnection() {
  delete panel.dataset.reason;
  panel.hidden = true;
}
