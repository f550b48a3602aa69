// Keeps the screen on. The Screen Wake Lock API exists only in secure contexts, so over plain HTTP a video plays instead.

import { byId } from "./draw.js";

const DISCONNECTED_TIMEOUT_MS = 60_000;
// Half of the video's duration, so that a late timeupdate event still comes before its end.
const REWIND_AT_SECONDS = 5;

const backend = navigator.wakeLock ? createApiBackend() : createVideoBackend(byId("keep-awake"));
let isRequested = false;
let releaseTimer = null;

export function setWakeLock(isEnabled) {
  clearTimeout(releaseTimer);
  releaseTimer = null;
  isRequested = isEnabled;
  updateWakeLock();
}

// The lock outlasts a reconnection, but not a kiosk that has left the game. setWakeLock cancels the timeout.
export function releaseWakeLockAfterTimeout() {
  releaseTimer ??= setTimeout(setWakeLock, DISCONNECTED_TIMEOUT_MS, false);
}

function updateWakeLock() {
  const result = isRequested && !document.hidden ? backend.acquire() : backend.release();
  // A browser may refuse before the first gesture or to save power. The next gesture tries again.
  result.catch(() => {});
}

function createApiBackend() {
  let sentinel = null;
  // Operations run in order, so a release cannot overtake a pending request.
  let queue = Promise.resolve();
  const enqueue = (operation) => (queue = queue.then(operation, operation));
  return {
    acquire: () =>
      enqueue(async () => {
        if (!sentinel || sentinel.released) sentinel = await navigator.wakeLock.request("screen");
      }),
    release: () => enqueue(() => sentinel?.release()),
  };
}

function createVideoBackend(video) {
  // WebKit keeps the screen on only for an unmuted video with an audio track and no loop attribute. Other engines
  // accept a muted one, which needs no gesture and does not interrupt the phone's music.
  video.muted = navigator.vendor !== "Apple Computer, Inc.";
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  video.ontimeupdate = () => {
    if (video.currentTime >= REWIND_AT_SECONDS) video.currentTime = 0;
  };
  return { acquire: () => video.play(), release: async () => video.pause() };
}

for (const type of ["visibilitychange", "touchend", "click", "keydown"]) {
  document.addEventListener(type, updateWakeLock, { capture: true, passive: true });
}
