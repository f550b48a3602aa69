"""What every game promises, checked on seeded random play at every player count and in both modes.

Each table's games are played once, and every check goes through them step by step.
"""

import gc
from copy import copy
from functools import cached_property
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from companion.engine.events import Reveal
from companion.engine.inputs import Adjust, By, Redo, Reply, Undo
from companion.engine.journal import Journal
from companion.engine.packs import read_pack
from companion.engine.prompts import SKIP, Choose, Count, Roll, retire_key
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.shelf import Shelf
from companion.engine.simulate import bot_reply
from companion.engine.words import Player
from companion.errors import Refused
from companion.games import GAMES
from tests import documented, standoff

PACKS = [
    *((game, read_pack(game)) for game in GAMES.values()),
    (standoff.STANDOFF, standoff.PACK),
    (documented.PEARLS, documented.PACK),
]


def tables(game):
    """Every player count and every mix of expansions, each at least once."""
    expansions, counts = [switch for switch in game.switches if switch.expansion], list(game.seats)
    mixes = list(product(*(list(switch.choices) for switch in reversed(expansions))))
    for number in range(max(len(mixes), len(counts))):
        mix = dict(zip(reversed(expansions), mixes[number % len(mixes)], strict=True))
        needs = [switch.players for switch, choice in mix.items() if switch.players and choice != switch.chosen({})]
        yield next(iter(needs), counts[number % len(counts)]), {switch.key: choice for switch, choice in mix.items()}


TABLES = [
    pytest.param((game, pack, players, mix, box, layout), id="-".join([game.name, str(players), mode, *mix.values()]))
    for game, pack in PACKS
    for players, mix in tables(game)
    for layout in game.layouts(players)
    for box, mode in ((False, "kiosk"), (True, "box"))
]
LONGEST = 3000
ADJUSTING = (0.06, 0.06, 0, 0.24)
"""How often a step is an adjustment, in each of a table's games."""


def viewers(session):
    return [None, *range(len(session.sight().players))]


def replies(session):
    """Every answer on offer to anyone."""
    for viewer in viewers(session):
        for asked in session.sight(viewer).asked:
            prompt = asked.prompt
            if prompt.seat != viewer:
                continue
            if isinstance(prompt, Choose):
                answers = [(option.id,) for option in prompt.options]
            elif isinstance(prompt, Roll):
                answers = [(face,) * len(prompt.dice) for face in prompt.die.different_faces]
                answers += [(option.id,) for option in prompt.instead]
            else:
                answers = [("0",), (str(prompt.most),)] if isinstance(prompt, Count) else [()]
            yield from (Reply(asked.number, values, By.PLAYER if values else By.CLOCK, viewer) for values in answers)


def snapshot(session):
    return session.journal.move(session.journal.now.head).snapshot


def state(session):
    return session.referee.state(snapshot(session))


def branch(session):
    """A copy that can be played on, and has the same numbers for its prompts."""
    other = copy(session)
    other.journal = Journal(session.journal.entries)
    return other


def after(session, given):
    other = branch(session)
    other.submit(given)
    return other


def twin(session, changed=None):
    """A session made afresh from the same journal, perhaps with another state and other luck to come."""
    entries, header = list(session.journal.entries), session.header
    if changed is not None:
        head = session.journal.now.head
        other = replace(snapshot(session), state=msgspec.Raw(msgspec.json.encode(changed)))
        entries[head] = replace(entries[head], move=replace(entries[head].move, snapshot=other))
        header = replace(header, seed=f"not {header.seed}")
    return Session(session.game, header, entries)


def renumbered(given, session, other):
    if isinstance(given, Adjust):
        return replace(given, number=other.sight().adjust_number)
    place = [asked.number for asked in session.sight(given.viewer).asked].index(given.number)
    return replace(given, number=other.sight(given.viewer).asked[place].number)


def shown(session, viewer):
    """A viewer's sight, but for the prompts' numbers."""
    sight = session.sight(viewer)
    return replace(sight, asked=tuple(asked.prompt for asked in sight.asked), adjust_number=0)


class Step:
    """One input, `given` at random, with the game as it stood before and after. Checks play only on copies."""

    def __init__(self, session, random, adjusting):
        self.before, self.given = session, None
        if random.random() < adjusting:
            adjustment = random.choice(self.adjustments)
            if not adjustment.key.startswith("retire") or random.random() < 0.2:
                self.given = self.adjust(adjustment, random)
        # Mostly sensible, so that games move along, but often not.
        self.given = self.given or (
            bot_reply(session, random) if random.random() < 0.7 else random.choice(self.replies)
        )
        self.after = after(session, self.given)

    @cached_property
    def replies(self):
        return list(replies(self.before))

    @cached_property
    def adjustments(self):
        return self.before.adjustments()

    def adjust(self, adjustment, random):
        return Adjust(self.before.sight().adjust_number, adjustment.key, random.choice(adjustment.options).id)


@pytest.fixture(scope="module", params=TABLES)
def played(request):
    """Gives the steps of one of this table's games. In the odd ones, the decks that are usually cardboard are."""
    (game, pack, players, mix, box, layout), games = request.param, {}

    def play(number):
        random = Random(f"{game.name}/{players}/{mix}/{box}/{layout}/{number}")
        switches = {switch.key: random.choice(list(switch.choices)) for switch in game.switches} | mix
        ours = tuple(game.decks) if box else game.usually_ours * (number % 2)
        setup = Setup(tuple(map(Player, range(players))), random.randrange(players), ours, switches, layout)
        session, steps = Session.new(game, setup, pack, str(random.random())), []
        while not session.sight().view.outcome:
            assert not session.sight().stuck
            assert len(steps) < LONGEST, f"The game did not end: {session.sight().view}"
            steps.append(Step(session, random, ADJUSTING[number]))
            session = steps[-1].after
        return steps

    # The steps hold no cycles, and searching them for some took over a third of the time.
    gc.disable()
    yield lambda number: games.get(number) or games.setdefault(number, play(number))
    games.clear()
    gc.enable()


@pytest.fixture
def random(request):
    return Random(request.node.name)


def test_games_end_and_no_piece_is_made_or_lost(played):
    for steps in map(played, range(len(ADJUSTING))):
        first, last = steps[0].before, steps[-1].after.sight()
        census = +first.game.audit.census(state(first))
        for step in steps:
            assert +first.game.audit.census(state(step.after)) == census
        assert last.view.outcome.winners or last.view.outcome.side
        assert not last.asked


def test_every_offered_answer_and_adjustment_is_accepted(played, random):
    for number, step in enumerate(played(0)):
        session = step.before
        # A seat's chance to interrupt is the same prompt many times over, so one of them stands for all.
        asides = [(seat, session.sight(seat).asides[seat].number) for seat in session.sight().asides]
        offered = [each for each in step.replies if (each.viewer, each.number) not in asides[1:]]
        if number % 25 == 1:
            offered += [step.adjust(each, random) for each in step.adjustments]
        for given in offered if number % 10 == 1 else random.sample(offered, min(2, len(offered))):
            sight = (step.after if given == step.given else after(session, given)).sight()
            assert not sight.stuck
            assert all(sight.spell(event.text) for event in sight.news)


def test_a_refused_answer_changes_nothing(played, random):
    last = Reply(0)
    for step in played(1):
        session, number = branch(step.before), step.before.sight().asked[0].number
        for wrong in (
            last,
            Reply(number, ("no such",)),
            Reply(number, ("1",) * 9),
            Adjust(session.sight().adjust_number, "no", "no"),
        ):
            with pytest.raises(Refused):
                session.submit(wrong)
        for viewer in (None, random.choice(viewers(session))):
            assert session.sight(viewer) == step.before.sight(viewer)
        assert session.journal.entries == step.before.journal.entries
        last = step.given


def test_saving_and_loading_at_any_step_changes_nothing(played, random, tmp_path):
    steps = played(0)
    game, header = steps[0].before.game, steps[0].before.header
    shelf = Shelf(tmp_path, {game.name: game}, pytest.fail)
    saved = shelf.start(game, header.setup, steps[0].before.referee.pack, header.seed)
    saved.store.append(steps[-1].after.journal.entries[1:])
    saved.store.close()
    from_disk = shelf.open(saved.store.path)
    from_disk.store.close()
    assert from_disk.journal.entries == steps[-1].after.journal.entries
    for step in steps:
        session, viewer = step.before, random.choice(viewers(step.before))
        loaded = Session(game, from_disk.header, from_disk.journal.entries[: len(session.journal.entries)])
        assert shown(loaded, viewer) == shown(session, viewer)
        loaded.submit(renumbered(step.given, session, loaded))
        assert snapshot(loaded) == snapshot(step.after)


def test_undo_is_exact_and_buys_nothing_new(played):
    for step in played(1):
        if isinstance(step.given, Reply) and step.given.by is By.CLOCK:
            continue
        undone = after(step.after, Undo(agreed=True))
        assert snapshot(undone) == snapshot(step.before)
        assert undone.sight().view == step.before.sight().view
        assert snapshot(after(undone, Redo())) == snapshot(step.after)
        assert snapshot(after(undone, renumbered(step.given, step.before, undone))) == snapshot(step.after)


def test_a_secret_changes_nothing_for_those_who_do_not_know_it(played, random):
    compared = 0
    for step in played(0):
        session, given, viewer = step.before, step.given, random.choice(viewers(step.before))
        changed = state(session)
        session.game.audit.reshuffle(changed, viewer, random)
        one, other = twin(session), twin(session, changed)
        assert (one.sight(viewer), step.adjustments) == (other.sight(viewer), other.adjustments())
        if isinstance(given, Reply) and given.by is By.KIOSK:
            continue
        for each in (one, other):
            each.submit(renumbered(given, session, each))
        if any(isinstance(event, Reveal) for event in one.sight(viewer).news):
            continue
        # A card dealt to the viewer is theirs to know, and shows only when they peek, which is itself a Reveal.
        sights = [replace(each.sight(viewer), view=replace(each.sight(viewer).view, hand=())) for each in (one, other)]
        assert sights[0] == sights[1]
        assert one.log(viewer) == other.log(viewer)
        compared += 1
    assert compared


def test_a_roll_never_reveals_or_ends_anything_before_it_can_be_corrected(played):
    for steps in map(played, range(len(ADJUSTING))):
        for session in (step.after for step in steps):
            if session.journal.move(session.journal.now.head).die:
                assert not any(isinstance(event, Reveal) for event in session.sight().news)
                assert not session.sight().view.outcome


def test_at_any_prompt_a_step_can_be_skipped_and_a_seat_retired_with_no_secret_shown(played, random):
    for step in played(2):
        seat, menu = random.randrange(len(step.before.sight().players)), {each.key: each for each in step.adjustments}
        assert SKIP in menu
        assert len(menu[retire_key(seat)].options) == 1
        sight = after(step.before, step.adjust(menu[retire_key(seat)], random)).sight()
        assert seat in sight.view.out
        assert not sight.view.hand
        assert not any(asked.prompt.seat == seat for asked in sight.asked)
        assert not sight.stuck
