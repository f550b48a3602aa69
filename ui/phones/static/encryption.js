// The page's half of the handshake that ui/phones/encryption.py describes. Every primitive is libsodium's.

import sodium from "./libsodium-wrappers.js";

// Every message has one length, so that its size does not give a choice away. JSON ignores the trailing spaces.
const PADDED_BYTES = 256;
const SPACE = 0x20;
const TOKEN_BYTES = 32;

// Rejects in a browser that has no WebAssembly. Nothing else in this module may be called until it resolves.
export const ready = sodium.ready;

export const createToken = () => sodium.to_base64(sodium.randombytes_buf(TOKEN_BYTES));

// Returns the handshake's `request`, and `finish`, which turns the kiosk's response into a channel.
// Throws if `encodedKey` is not a public key.
export function startHandshake(encodedKey) {
  const kioskKey = sodium.from_base64(encodedKey);
  const { publicKey, privateKey } = sodium.crypto_kx_keypair();
  return {
    request: sodium.crypto_box_seal(publicKey, kioskKey),
    finish(response) {
      const [nonce, box] = splitBytes(response, sodium.crypto_box_NONCEBYTES);
      const ephemeralKey = sodium.crypto_box_open_easy(box, nonce, kioskKey, privateKey);
      const { sharedRx, sharedTx } = sodium.crypto_kx_client_session_keys(publicKey, privateKey, ephemeralKey);
      return createChannel(sharedRx, sharedTx);
    },
  };
}

function splitBytes(bytes, index) {
  return [bytes.subarray(0, index), bytes.subarray(index)];
}

// The first frame in each direction starts with its stream's header.
function createChannel(receiveKey, sendKey) {
  const { state: sendState, header } = sodium.crypto_secretstream_xchacha20poly1305_init_push(sendKey);
  let unsentHeader = header;
  let receiveState = null;
  return {
    encrypt(message) {
      const bytes = sodium.from_string(JSON.stringify(message));
      const padded = new Uint8Array(Math.ceil(bytes.length / PADDED_BYTES) * PADDED_BYTES).fill(SPACE);
      padded.set(bytes);
      const tag = sodium.crypto_secretstream_xchacha20poly1305_TAG_MESSAGE;
      const ciphertext = sodium.crypto_secretstream_xchacha20poly1305_push(sendState, padded, null, tag);
      const frame = Uint8Array.of(...unsentHeader, ...ciphertext);
      unsentHeader = [];
      return frame;
    },
    // Throws if `frame` is altered, repeated or out of order.
    decrypt(frame) {
      const headerLength = receiveState ? 0 : sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES;
      const [receivedHeader, ciphertext] = splitBytes(frame, headerLength);
      receiveState ??= sodium.crypto_secretstream_xchacha20poly1305_init_pull(receivedHeader, receiveKey);
      const result = sodium.crypto_secretstream_xchacha20poly1305_pull(receiveState, ciphertext);
      if (!result) throw new Error(`a frame of ${frame.length} bytes failed authentication`);
      return JSON.parse(sodium.to_string(result.message));
    },
  };
}
