"""Presses, which are the same values whether they come from pins or keys."""

from enum import StrEnum

from msgspec import Struct


class Control(StrEnum):
    CONFIRM = "confirm"
    NEXT = "next"
    UNDO = "undo"
    PEEK = "peek"


type Button = Control | int
"""A control, or a seat's button by the number of its colour."""


class Press(Struct, frozen=True):
    """A button going down, or coming up again."""

    button: Button
    down: bool = True
