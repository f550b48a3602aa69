"""Run a command, and copy its stderr to `session.log` in the directory named by COMPANION_HOME.

Usage: python3 session_log.py PROGRAM [ARGUMENT ...]

The set-up installs a copy of this file, which the system's Python runs. It imports only the standard library, so it
also logs the failure of a broken virtual environment.
"""

import logging
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import BinaryIO, NoReturn

LOG_FILE_NAME = "session.log"
MAX_LOG_BYTES = 1_000_000
MAX_LINE_BYTES = 8192
STDERR_FD = 2
STOP_SIGNALS = {signal.SIGHUP, signal.SIGINT, signal.SIGTERM}
# Latin-1 maps each byte to one character, so output in any encoding is stored unchanged and measured in bytes.
ENCODING = "latin-1"


def copy_lines(source: BinaryIO, log_path: Path) -> None:
    """Copy each line of `source` to stderr and, with a timestamp, to `log_path`. Write errors are ignored."""
    logging.raiseExceptions = False
    with suppress(OSError):
        log_path.parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(log_path, maxBytes=MAX_LOG_BYTES, backupCount=1, encoding=ENCODING, delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    for line in iter(partial(source.readline, MAX_LINE_BYTES), b""):
        handler.handle(logging.makeLogRecord({"msg": line.decode(ENCODING).removesuffix("\n")}))
        with suppress(OSError):
            os.write(STDERR_FD, line)
    with suppress(OSError):
        handler.close()


def exec_with_log(command: list[str], log_path: Path) -> NoReturn:
    """Replace this process with `command`, so that systemd sees its exit status. A child process copies its stderr."""
    read_fd, write_fd = os.pipe()
    # The child keeps these signals blocked and exits at end of file, so it logs what is written during a stop.
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    if os.fork() == 0:
        os.close(write_fd)
        os.umask(0o077)
        with os.fdopen(read_fd, "rb") as source:
            copy_lines(source, log_path)
        os._exit(0)
    signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)
    os.dup2(write_fd, STDERR_FD)
    try:
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(f"cannot execute {command[0]}: {error.strerror}")


if __name__ == "__main__":
    exec_with_log(sys.argv[1:], Path(os.environ["COMPANION_HOME"], LOG_FILE_NAME))
