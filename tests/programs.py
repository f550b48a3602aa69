"""Stand-ins for a Pi's system programs and for what its kernel shows."""

import os

from hardware import display


def program(monkeypatch, folder, name, script=""):
    """Put a shell script first on PATH; the result is the file in which it notes each call's arguments."""
    path, calls = folder / "bin" / name, folder / f"{name}.calls"
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'#!/bin/sh\necho "$*" >> "{calls}"\n{script}\n')
    path.chmod(0o755)
    calls.touch()
    monkeypatch.setenv("PATH", str(path.parent), prepend=os.pathsep)
    return calls


def displays(monkeypatch, folder, **modes):
    """Plug displays in, as DSI_1="720x1280"; an empty mode is a socket with nothing in it."""
    for name, mode in modes.items():
        connector = folder / "drm" / f"card1-{name.replace('_', '-')}"
        connector.mkdir(parents=True)
        (connector / "status").write_text("connected\n" if mode else "disconnected\n")
        (connector / "modes").write_text(f"{mode}\n" if mode else "")
    monkeypatch.setattr(display, "CONNECTORS", folder / "drm")
