"""Turning a character face up."""

from companion.engine.prompts import NEVER_MIND, Draw, Option, Prompt
from companion.engine.words import Seat, say, verbatim, who
from companion.games.station.cast import FACES, Character
from companion.games.station.perks import grant_face_up_perks
from companion.games.station.play import Play, Step
from companion.games.station.world import World

CHARACTER_OPTIONS = tuple(Option(name, verbatim(name), icon) for name, (icon, _) in FACES.items())


def get_possible_characters(world: World, power_index: int) -> list[Character]:
    """Return what a face-down power can be, from public facts. Only a borrowed one can duplicate a face-up card."""
    face_up = {traveller.card.character for traveller in world.travellers if traveller.card.shown}
    return [character for character in Character if power_index or character not in face_up]


def show_power(play: Play, seat: Seat, power_index: int, character: str) -> None:
    """Turn a power of `seat` face up as `character`, and apply what follows from that alone."""
    traveller = play.world[seat]
    traveller.powers[power_index].character, traveller.powers[power_index].shown = character, True
    template = "{who} has the abilities of the {character}." if power_index else "{who} is the {character}."
    play.reveal(template, who=who(seat), character=character)
    play.keep_on_screen()
    if traveller.poisoned and traveller.has(Character.DOCTOR):
        traveller.poisoned = False
        play.rule("The Doctor is never poisoned, so {who} is well.", who=who(seat))
    grant_face_up_perks(play)


class TurnOver(Step):
    """Turn one of a seat's cards face up: the kiosk knows its own, and a cardboard one is named.

    A voluntary turn lists its `eligible_characters`, and can be called off.
    """

    seat: Seat
    power: int = 0
    eligible_characters: list[Character] = []

    def ask(self, play: Play) -> Prompt | None:
        power = play.world[self.seat].powers[self.power]
        if power.shown:
            return None
        outcomes, hint = CHARACTER_OPTIONS, None
        if self.eligible_characters:
            outcomes = (*(option for option in outcomes if option.id in self.eligible_characters), NEVER_MIND)
            hint = say("If yours is not here, keep it face down.")
        text = say("{who}, which character?", who=who(self.seat))
        return Draw(
            key="character", text=text, hint=hint, deck="characters", pile=(power.character,), outcomes=outcomes
        )

    def do(self, play: Play, *values: str) -> None:
        if values == (NEVER_MIND.id,):
            play.tell("{who}'s card stays face down.", who=who(self.seat))
        elif values:
            show_power(play, self.seat, self.power, values[0])
