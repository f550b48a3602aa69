import sys

import pytest

from tests.pi_root import COMPANION
from tests.tools import tool


@pytest.fixture
def root(tmp_path, monkeypatch):
    tool("systemctl")
    etc = tmp_path / "scratch root" / "etc"
    etc.mkdir(parents=True)
    (etc / "rpi-issue").write_text("Raspberry Pi reference\n")
    (etc / "os-release").write_text('VERSION_ID="13"\nVERSION_CODENAME=trixie\n')
    (etc / "group").write_text("root:x:0:\nvideo:x:44:pi\ngpio:x:993:pi\n")
    monkeypatch.setenv("COMPANION_HOME", "/home/pi/games")
    monkeypatch.setattr(sys, "argv", [str(COMPANION)])
    return etc.parent
