"""The sizes of paper. Importing this module loads no heavy library."""

from enum import StrEnum


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"
