// Tracks each finger separately. The browser's own click is not used, since a second finger on the page suppresses it.

// In seconds. The kiosk sends the values.
export const timing = { guard: 0, hold: 0, doubleTap: 0, lateTap: 0 };

// A finger that is down and still for longer than this is resting, and its release selects nothing.
const REST_MS = 1000;
const STILL_RADIUS_PX = 12;
const DOUBLE_TAP_RADIUS_PX = 60;

const contactsByPointerId = new Map();
let lastRelease = { x: 0, y: 0, time: -Infinity };
let countdownEndTime = -Infinity;

const getPoint = (event) => ({ x: event.clientX, y: event.clientY, time: performance.now() });
const getDistance = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

export function recordCountdownEnd() {
  countdownEndTime = performance.now();
}

// Returns a predicate that is true once the guard time has passed since this call.
export function startGuard() {
  const endTime = performance.now() + timing.guard * 1000;
  return () => performance.now() >= endTime;
}

// Returns whether the pointerdown `event` repeats the last tap or, unless `isLateTapAllowed`, follows a timeout.
export function isStrayTap(event, isLateTapAllowed = false) {
  const point = getPoint(event);
  const isRecent = point.time - lastRelease.time < timing.doubleTap * 1000;
  if (isRecent && getDistance(point, lastRelease) < DOUBLE_TAP_RADIUS_PX) return true;
  if (isLateTapAllowed || point.time - countdownEndTime >= timing.lateTap * 1000) return false;
  // A late tap may be doubled too.
  trackContact(event, { onRelease: () => true, onRest() {} });
  return true;
}

// Follows the finger of the pointerdown `event` until it lifts or is cancelled, and then calls `onEnd`.
// `onRelease` returns whether it selected something. `onRest` replaces the cancellation of a resting finger.
export function trackContact(event, { onMove, onRelease, onRest, onEnd }) {
  const { pointerId } = event;
  const cancel = () => endContact(pointerId);
  cancel();
  const contact = { onMove, onRelease, onEnd, onRest: onRest ?? cancel, target: event.target };
  contactsByPointerId.set(pointerId, contact);
  restartRestTimer(contact, event);
  return cancel;
}

// Called when one finger has selected something, which shows that any others are resting.
export function cancelOtherContacts(event) {
  for (const pointerId of contactsByPointerId.keys()) if (pointerId !== event.pointerId) endContact(pointerId);
}

export function cancelAllContacts() {
  for (const pointerId of contactsByPointerId.keys()) endContact(pointerId);
}

function restartRestTimer(contact, event) {
  clearTimeout(contact.restTimer);
  contact.restTimer = setTimeout(contact.onRest, REST_MS);
  contact.point = getPoint(event);
}

function endContact(pointerId) {
  const contact = contactsByPointerId.get(pointerId);
  if (!contact) return;
  contactsByPointerId.delete(pointerId);
  clearTimeout(contact.restTimer);
  contact.onEnd?.();
}

addEventListener("pointermove", (event) => {
  const contact = contactsByPointerId.get(event.pointerId);
  if (!contact) return;
  if (getDistance(contact.point, getPoint(event)) > STILL_RADIUS_PX) restartRestTimer(contact, event);
  contact.onMove?.(event);
});
addEventListener("pointerup", (event) => {
  if (contactsByPointerId.get(event.pointerId)?.onRelease(event)) {
    lastRelease = getPoint(event);
    cancelOtherContacts(event);
  }
  endContact(event.pointerId);
});
addEventListener("pointercancel", (event) => endContact(event.pointerId));
// On iOS, a touch that becomes a system gesture may end with neither pointerup nor pointercancel.
for (const type of ["touchend", "touchcancel"]) {
  addEventListener(type, (event) => {
    const touchedElements = [...event.touches].map((touch) => touch.target);
    for (const [pointerId, { target }] of contactsByPointerId) {
      if (!touchedElements.includes(target)) endContact(pointerId);
    }
  });
}
for (const type of ["blur", "pagehide", "visibilitychange"]) addEventListener(type, cancelAllContacts);
