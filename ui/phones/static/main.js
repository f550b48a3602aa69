// Shows whatever the kiosk last sent: the lobby, or a seat's page. The rules are all in the kiosk.

import { cancelAllContacts, timing } from "./contacts.js";
import { hideDisconnection, showDisconnection } from "./disconnection.js";
import { byId, fill, label } from "./draw.js";
import { kept } from "./kept.js";
import { connect, send } from "./link.js";
import { drawPage } from "./page.js";
import { addPressHandler, createButton } from "./press.js";
import * as secrets from "./secrets.js";
import { releaseWakeLockAfterTimeout, setWakeLock } from "./wake-lock.js";

const NOTICE_MS = 5000;

const name = byId("name");
let over = false;
let fading;

function turnTo(section) {
  for (const each of ["lobby", "page"]) byId(each).hidden = each !== section;
  hideDisconnection();
}

function tell(text) {
  byId("notice").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (byId("notice").textContent = ""), NOTICE_MS);
}

function asking(seat, data) {
  const button = createButton({ label: data });
  button.dataset.seat = seat;
  return addPressHandler(button, () => {
    kept.name = name.value;
    name.blur();
    send({ type: "ask", seat, name: name.value });
  });
}

name.value = kept.name ?? "";
name.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") name.blur();
});
// The browser itself focuses a field only if no other finger is on the page.
addEventListener("pointerup", ({ target, isPrimary }) => isPrimary || target.closest?.("input")?.focus());
addEventListener("contextmenu", (event) => event.target.closest?.("input") || event.preventDefault());

showDisconnection();
connect({
  welcome({ game, title, palette, guard, hold, double_tap, late_tap }) {
    for (const [part, paint] of Object.entries(palette)) document.documentElement.style.setProperty(`--${part}`, paint);
    document.querySelector("[name=theme-color]").content = palette.night;
    document.title = byId("game").textContent = title;
    byId("cover").src = `cover.jpg?${game}`;
    Object.assign(timing, { guard, hold, doubleTap: double_tap, lateTap: late_tap });
  },
  lobby({ text, seats, asked, longest_name }) {
    over = false;
    // The tap that asks for a seat is then the gesture that Safari needs.
    setWakeLock(Boolean(seats || asked));
    byId("invitation").textContent = text;
    name.hidden = !seats;
    if (seats) name.maxLength = longest_name;
    fill(byId("seats"), seats, () => seats.map(([seat, data]) => asking(seat, data)));
    fill(byId("asked"), asked, () => [label(asked), asking(null, { text: "Pick another seat" })]);
    turnTo("lobby");
  },
  page(page) {
    over = page.over;
    setWakeLock(!over);
    drawPage(page);
    turnTo("page");
    secrets.discardUnconfirmedChoice(page.called);
    secrets.requestSecrets();
  },
  secrets: secrets.showSecrets,
  refusal({ text }) {
    secrets.clearRequest();
    if (text) tell(text);
  },
  revoked() {
    byId("page").hidden = true;
    tell("This phone no longer has its seat.");
  },
  lost(reason) {
    releaseWakeLockAfterTimeout();
    cancelAllContacts();
    secrets.clearRequest();
    // The result stays to be read after the kiosk has put the game away.
    if (over) byId("peek").hidden = true;
    else showDisconnection(reason);
  },
});
