// The encrypted link to the kiosk, which reconnects after sleep, lost Wi-Fi or a restart.

import { createToken, ready, startHandshake } from "./encryption.js";
import { kept } from "./kept.js";

// Until the kiosk has said how often it is to be pinged.
const FIRST_PING_MS = 2500;
const RETRY_MS = 1000;
const BAD_TOKEN = 4403;
const REASONS_BY_CLOSE_CODE = { 1001: "closed", 4406: "wrongKey", 4410: "phonesOff" };

let socket, channel, isAnswered, gameId, token, retryTimer, pingTimer;

export function send(message) {
  if (channel && socket?.readyState === WebSocket.OPEN) socket.send(channel.encrypt(message));
}

// `handlers` has a function for each type of message, `revoked`, and `lost`, which receives the reason if it is known.
export async function connect(handlers) {
  function open() {
    // The remembered key lets a bookmark or a typed address work after one scan.
    const kioskKey = location.hash.slice(1) || kept.kioskKey;
    let handshake;
    try {
      handshake = startHandshake(kioskKey);
    } catch {
      handlers.lost(kioskKey ? "wrongKey" : "noKey");
      return;
    }
    socket = new WebSocket(`ws://${location.host}/link`);
    socket.binaryType = "arraybuffer";
    isAnswered = true;
    socket.onopen = () => socket.send(handshake.request);
    socket.onmessage = ({ data }) => {
      let message;
      try {
        if (channel) {
          message = channel.decrypt(new Uint8Array(data));
        } else {
          channel = handshake.finish(new Uint8Array(data));
          kept.kioskKey = kioskKey;
        }
      } catch {
        reconnect(RETRY_MS);
      }
      if (message) handleMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (code === BAD_TOKEN) {
        // Another tab may have stored a newer token.
        if (kept[`token ${gameId}`] === token) delete kept[`token ${gameId}`];
        handlers.revoked();
      }
      reconnect(code === BAD_TOKEN ? 0 : RETRY_MS, REASONS_BY_CLOSE_CODE[code]);
    };
  }

  function handleMessage(message) {
    isAnswered = true;
    if (message.type === "welcome") {
      gameId = message.game;
      token = kept[`token ${gameId}`] ?? "";
      send({ type: "hello", token, pending_token: token ? "" : (kept[`pending ${gameId}`] ??= createToken()) });
      clearInterval(pingTimer);
      pingTimer = setInterval(sendPing, message.ping * 1000);
    }
    if (message.type === "granted") {
      token = kept[`token ${gameId}`] = message.token;
      delete kept[`pending ${gameId}`];
    }
    handlers[message.type]?.(message);
  }

  function reconnect(delayMs, reason) {
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = channel = null;
    handlers.lost(reason);
    clearTimeout(retryTimer);
    // Only another scan can correct the key.
    if (reason !== "wrongKey") retryTimer = setTimeout(open, delayMs);
  }

  function sendPing() {
    if (!socket) return;
    if (!isAnswered) return reconnect(0);
    isAnswered = false;
    send({ type: "ping" });
  }

  try {
    await ready;
  } catch {
    handlers.lost("unsupported");
    return;
  }
  // A link that has slept looks alive for a while, so it is quicker to make a new one.
  document.addEventListener("visibilitychange", () => document.hidden || reconnect(0));
  for (const type of ["online", "hashchange"]) addEventListener(type, () => reconnect(0));
  pingTimer = setInterval(sendPing, FIRST_PING_MS);
  open();
}
