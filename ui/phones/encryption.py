"""The kiosk's key and the handshake that `static/encryption.js` mirrors. Every primitive is libsodium's.

1. The page sends an ephemeral public key in a sealed box, addressed to the key in the QR code.
2. The kiosk replies with an ephemeral public key of its own, in a box that its long-term key authenticates.
3. `crypto_kx` derives one key for each direction from the ephemeral keys, and each direction is a `secretstream`.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from pathlib import Path

from nacl import bindings
from nacl.public import Box, PrivateKey, PublicKey, SealedBox

from companion.errors import BadFile
from companion.files import read_or_set_aside, reading, write_whole

KEY_FILE_NAME = "phones.key"
HEADER_BYTES = bindings.crypto_secretstream_xchacha20poly1305_HEADERBYTES
OVERHEAD_BYTES = bindings.crypto_secretstream_xchacha20poly1305_ABYTES


class Channel:
    """Both directions of one connection. The first frame in each direction starts with its stream's header."""

    def __init__(self, receive_key: bytes, send_key: bytes) -> None:
        self._receive_key: bytes | None = receive_key
        self._receive_state = bindings.crypto_secretstream_xchacha20poly1305_state()
        self._send_state = bindings.crypto_secretstream_xchacha20poly1305_state()
        self._unsent_header = bindings.crypto_secretstream_xchacha20poly1305_init_push(self._send_state, send_key)

    def encrypt(self, plaintext: bytes) -> bytes:
        header, self._unsent_header = self._unsent_header, b""
        return header + bindings.crypto_secretstream_xchacha20poly1305_push(self._send_state, plaintext)

    def decrypt(self, frame: bytes) -> bytes:
        """Return the plaintext of `frame`. Raise CryptoError if it is altered, repeated or out of order."""
        if self._receive_key is not None:
            header, frame = frame[:HEADER_BYTES], frame[HEADER_BYTES:]
            bindings.crypto_secretstream_xchacha20poly1305_init_pull(self._receive_state, header, self._receive_key)
            self._receive_key = None
        return bindings.crypto_secretstream_xchacha20poly1305_pull(self._receive_state, frame)[0]


def accept_handshake(kiosk_key: PrivateKey, request: bytes) -> tuple[bytes, Channel]:
    """Return the response to `request` and the channel. Raise CryptoError unless it is addressed to `kiosk_key`."""
    page_key = SealedBox(kiosk_key).decrypt(request)
    public_key, secret_key = bindings.crypto_kx_keypair()
    response = Box(kiosk_key, PublicKey(page_key)).encrypt(public_key)
    return response, Channel(*bindings.crypto_kx_server_session_keys(public_key, secret_key, page_key))


def encode_public_key(kiosk_key: PrivateKey) -> str:
    """Return the public half of `kiosk_key` as it appears in the URL's fragment."""
    return urlsafe_b64encode(bytes(kiosk_key.public_key)).decode().rstrip("=")


def load_or_create_key(data_directory: Path, report_warning: Callable[[str], None]) -> PrivateKey:
    """Return the kiosk's long-term key. A damaged key file is set aside and reported, and a new key is saved."""
    path = data_directory / KEY_FILE_NAME
    if key := read_or_set_aside(path, _read_key, report_warning):
        return key
    key = PrivateKey.generate()
    try:
        write_whole(path, bytes(key).hex().encode())
    except OSError as error:
        raise BadFile(f"The key for phones {path} cannot be written: {error.strerror}.") from error
    return key


def _read_key(path: Path) -> PrivateKey:
    with reading(path, "key for phones") as text:
        secret_key = bytes.fromhex(text)
        if len(secret_key) != PrivateKey.SIZE:
            raise ValueError(f"it has {len(secret_key)} bytes, and a key has {PrivateKey.SIZE}")
        return PrivateKey(secret_key)
