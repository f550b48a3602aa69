"""The errors that people are meant to read."""


class BadFile(Exception):
    """A file cannot be used; the message is one sentence that names it and says why."""


class Refused(Exception):
    """An input was not taken and changed nothing; the message tells the table why."""


class Stale(Refused):
    """A double tap or a late input, which nobody needs to be told about."""

    def __init__(self) -> None:
        super().__init__("That was already answered.")


class NeedsAgreement(Refused):
    """Going back would pass a secret that someone has seen, or drop later moves."""

    def __init__(self) -> None:
        super().__init__("The whole table must agree to that.")


class RuleFault(Refused):
    """A game's rules raised an error."""

    def __init__(self) -> None:
        super().__init__("The kiosk could not do that step. Nothing is lost: undo, or skip it under Adjust.")
