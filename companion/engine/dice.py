"""Turns throws and tapped faces into answers to a roll."""

import zlib
from collections import deque
from collections.abc import Collection, Sequence

from companion.devices import Doubt, SeenDie, Throw, Tray
from companion.engine.inputs import By, Reply
from companion.engine.prompts import Die, Roll
from companion.engine.sight import Asked

PIPS = ("1", "2", "3", "4", "5", "6")
UNSEEN = 0


def fingerprint(crop: bytes) -> int:
    """Ties a roll in the save to the camera's picture of its die, without keeping the picture."""
    return zlib.crc32(crop) if crop else UNSEEN


class Dice:
    """The tray as the game sees it.

    `loose` dice were thrown but are not counted, `faces` and `enemy` count towards the open roll, and
    `taught` names the table's own dice, which are read by their faces instead of by pips. `die` was last asked for.
    """

    def __init__(self) -> None:
        self.tray = Tray.NO_CAMERA
        self.taught: Collection[str] = ()
        self.loose: tuple[SeenDie, ...] = ()
        self.early = False
        self.faces: list[str] = []
        self.enemy, self._enemy_seen = "", UNSEEN
        self.recent: deque[SeenDie] = deque(maxlen=60)
        self._seen: list[int] = []
        self._by = By.CAMERA
        self._number: int | None = None
        self._roll: Roll | None = None
        self.die: Die | None = None
        self._loose_read_as: str | None = None
        self._overtaken = False
        self._counted_colours: set[str] = set()

    def ask(self, asked: Asked | None) -> None:
        """Follow the open roll, or None when no dice are wanted."""
        number = asked.number if asked else None
        if number == self._number:
            return
        if self._roll:
            self.loose = ()
        self._number, self._roll = number, asked.prompt if asked and isinstance(asked.prompt, Roll) else None
        self.die = self._roll.die if self._roll else self.die
        self.start_again()

    @property
    def read_as(self) -> str | None:
        """The taught die that the camera should look for, or None for pips; between rolls, the last one."""
        return self.die.name if self.die and self.die.name in self.taught else None

    @property
    def missing(self) -> int:
        """How many more dice there is room for."""
        return len(self._roll.dice) - len(self.faces) - bool(self.enemy) if self._roll else 0

    @property
    def begun(self) -> bool:
        return bool(self.faces or self.enemy)

    @property
    def too_many(self) -> bool:
        if self._roll is None:
            return False
        enemies = sum(map(self._is_enemy, self.loose))
        return enemies > (not self.enemy) or len(self.loose) - enemies > self._roll.count - len(self.faces)

    @property
    def in_doubt(self) -> SeenDie | None:
        """The die that a tapped face is taken to mean."""
        return self.loose[0] if self.loose and self._roll and not (self.early or self.too_many) else None

    @property
    def offer(self) -> tuple[str, ...]:
        """The faces that one tap would adopt."""
        faces = [] if self.too_many else [self.get_face(seen) for seen in self.loose]
        return tuple(filter(None, faces)) if all(faces) else ()

    @property
    def status(self) -> str:
        if self.tray is Tray.READ and self.loose and (self.too_many or self.early):
            return "too many dice" if self.too_many else "not counted"
        return self.tray.value

    def see(self, tray: Tray) -> None:
        self.tray = tray
        if tray is not Tray.ROLLING:
            self._overtaken = False

    def thrown(self, throw: Throw, counts: bool = True) -> Reply | None:
        """Count the dice that were asked for and surely read; the rest stay loose."""
        new, self._overtaken = () if self._overtaken else throw.dice, False
        self.loose = (*new, *self._not_thrown_again(new))
        self.early, self._loose_read_as = not (counts and self._roll), self.read_as
        self.recent += new
        if self.early or self.too_many:
            return None
        sure = [
            (face, seen, self._is_enemy(seen)) for seen in self.loose if seen.sure and (face := self.get_face(seen))
        ]
        return self._count(sure)

    def adopt(self) -> Reply | None:
        self._by = By.PLAYER
        return self._count(
            [(face, seen, self._is_enemy(seen)) for face, seen in zip(self.offer, self.loose, strict=False)]
        )

    def tap(self, face: str, enemy: bool = False) -> Reply | None:
        meant, self._by = None if self.tray is Tray.ROLLING else self.in_doubt, By.PLAYER
        if meant is None:
            # Someone quicker than the camera may have named the throw that it is about to report.
            self.loose, self._overtaken = (), self.tray is Tray.ROLLING
        elif self._roll and self._roll.against:
            meant = next((seen for seen in self.loose if self._is_enemy(seen) == enemy), meant)
        return self._count([(face, meant, enemy)])

    def roll_the_rest(self) -> Reply | None:
        """Leave the dice that are still missing to the kiosk."""
        if self._number is None or self._roll is None:
            return None
        if self._roll.against:
            blanks = [""] * (self._roll.count - len(self.faces))
            return Reply(self._number, (*self.faces, *blanks, self.enemy), By.KIOSK)
        return Reply(self._number, tuple(self.faces), By.KIOSK)

    @property
    def could_stop(self) -> bool:
        """Whether the rules would accept the dice counted so far, if the player confirms that no more were thrown."""
        return bool(self.enemy and self.faces)

    def stop(self) -> Reply | None:
        self.loose = ()
        return self._count([], is_count_confirmed=True)

    def _not_thrown_again(self, new: Sequence[SeenDie]) -> list[SeenDie]:
        """Each new die stands in for one doubtful die, of its own colour if there is one; the others are still owed."""
        doubtful = list(self.loose) if self.in_doubt else []
        for again in new[: len(doubtful)]:
            doubtful.remove(next((seen for seen in doubtful if seen.colour == again.colour), doubtful[0]))
        return doubtful

    def _is_enemy(self, seen: SeenDie) -> bool:
        """The die against the others is known by its colour, or by being thrown alone after all of them."""
        roll = self._roll
        if roll is None or roll.against is None:
            return False
        alone_and_after = len(self.loose) == 1 and bool(self.faces) and not self.enemy
        # Some lamps turn the box's orange dice yellow.
        ours = seen.colour == roll.die.colour or (bool(self.read_as) and seen.colour == "yellow")
        unlike = not (ours or seen.colour in self._counted_colours) or len(self.faces) == roll.count
        return seen.colour == roll.against.colour or (alone_and_after and unlike)

    def get_face(self, seen: SeenDie) -> str | None:
        """Return the face of the open roll's die that `seen` stands for, or None if it is unknown."""
        if self._roll is None or self._loose_read_as != self.read_as:
            return None
        faces = self._roll.die.faces
        if self.read_as:
            return seen.face if seen.face in faces and seen.doubt is not Doubt.UNTAUGHT else None
        return faces[PIPS.index(seen.face)] if seen.face in PIPS else None

    def _count(
        self, dice: Sequence[tuple[str, SeenDie | None, bool]], is_count_confirmed: bool = False
    ) -> Reply | None:
        """Add `dice`, each (face, detection, is_enemy), and return the reply once no die is missing.

        A missing die may be stacked or covered, so only `is_count_confirmed` lets a roll go ahead without it.
        """
        roll = self._roll
        if self._number is None or roll is None:
            return None
        for face, seen, enemy in dice:
            picture = fingerprint(seen.crop) if seen and self.read_as else UNSEEN
            if enemy:
                self.enemy, self._enemy_seen = face, picture
            elif len(self.faces) < roll.count:
                self.faces.append(face)
                self._seen.append(picture)
                if seen:
                    self._counted_colours.add(seen.colour)
            self.loose = tuple(each for each in self.loose if each is not seen)
        if self.loose or (self.missing and not (is_count_confirmed and self.could_stop)):
            return None
        faces, pictures = [*self.faces], [*self._seen]
        if roll.against:
            faces, pictures = [*faces, self.enemy], [*pictures, self._enemy_seen]
        reply = Reply(self._number, tuple(faces), self._by, seen=tuple(pictures) if any(pictures) else ())
        self.start_again()
        return reply

    def start_again(self) -> None:
        self.faces, self.enemy, self._seen, self._by = [], "", [], By.CAMERA
        self._counted_colours = set()
