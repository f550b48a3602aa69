import pytest
from msgspec.structs import replace

from companion.engine.inputs import Adjust, Amend, By, HandOn, Peek, Redo, Reply, Undo
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.words import Player
from companion.errors import NeedsAgreement, Refused, RuleFault, Stale
from companion.games.skies import GAME
from companion.games.skies.cards import Calm
from companion.games.skies.turn import Fly
from tests import standoff
from tests.voyage import CALM_PACK, PACK

TWO, THREE = tuple(map(Player, range(2))), tuple(map(Player, range(3)))


def answer(session, *values, by=By.PLAYER):
    for value in values:
        session.submit(Reply(session.sight().asked[0].number, (value,), by))
    return session


def skies(pack=CALM_PACK, seed="seed", **setup):
    return answer(Session.new(GAME, Setup(TWO, **setup), pack, seed), "ready")


def asking(session):
    return session.sight().spell(session.sight().asked[0].prompt.text)


def log(session, viewer=None):
    return [session.sight().spell(event.text) for event in session.log(viewer)]


def kiosk_roll(session):
    session.submit(Reply(session.sight().asked[0].number, by=By.KIOSK))
    return session.sight().readings[0].faces


def test_a_double_tap_does_nothing_even_when_the_same_question_comes_again():
    session = answer(skies(), "1", "stay", "1", "stay")
    reply = Reply(session.sight().asked[0].number, ("E",))
    session.submit(reply)
    assert asking(session) == "Roll for the islands"
    with pytest.raises(Stale):
        session.submit(reply)


def test_a_number_from_before_an_undo_is_never_good_again():
    session = skies()
    reply = Reply(session.sight().asked[0].number, ("3",))
    session.submit(reply)
    session.submit(Undo())
    with pytest.raises(Stale):
        session.submit(reply)


def test_simultaneous_secret_answers_all_count_and_show_to_nobody_else():
    session = Session.new(standoff.STANDOFF, Setup(THREE), standoff.PACK, "seed")
    replies = [Reply(session.sight(seat).asked[seat].number, ("knife",), viewer=seat) for seat in (2, 0, 1)]
    assert [bool(asked.prompt.options) for asked in session.sight(1).asked] == [False, True, False]
    session.submit(replies[0])
    assert "knife" not in repr((session.sight(), session.log(), session.log(0), session.sight(0).undo))
    assert log(session, 2) == ["You pick knife."]
    for reply in replies[1:]:
        session.submit(reply)
    assert asking(session) == "Anyone?"


def test_nobody_answers_for_another_seat():
    session = answer(skies(), "2")
    with pytest.raises(Refused, match="another player"):
        session.submit(Reply(session.sight(1).asked[0].number, ("stay",), viewer=1))


def test_the_pile_of_a_draw_is_in_no_sight():
    session = skies(ours=("events",))
    assert [option.id for option in session.sight().asked[0].prompt.options][:2] == ["nothing", "wind"]
    assert not hasattr(session.sight().asked[0].prompt, "pile")


def test_undo_has_a_label_names_the_pieces_and_can_be_redone():
    session = answer(skies(ours=("events",)), "nothing", "2", "0,2")
    assert session.sight().spell(session.sight().undo.label) == "Red flies to row 1, column 3."
    assert [line.spell(TWO) for line in session.submit(Undo())] == ["Put Red at the Depot's north dock."]
    assert asking(session) == "Red, fly up to 2"
    assert [line.spell(TWO) for line in session.submit(Redo())] == ["Put Red at row 1, column 3."]


def test_an_undone_move_does_not_come_back_after_another_is_made():
    session = answer(skies(), "2")
    session.submit(Undo())
    answer(session, "4")
    with pytest.raises(Refused, match="nothing to redo"):
        session.submit(Redo())
    assert "Red rolls 2." not in log(session)


def test_undo_past_a_drawn_card_needs_agreement_and_stays_in_the_log():
    session = answer(skies(), "2", "0,2")
    with pytest.raises(NeedsAgreement):
        session.submit(Undo())
    session.submit(Undo(agreed=True))
    session.submit(Undo())
    assert log(session)[-2:] == [
        "The table agreed to go back past a secret, to before: Red flies to row 1, column 3.",
        "A roll was taken back: Red rolls 2.",
    ]


def test_undoing_the_kiosks_own_roll_needs_agreement_since_it_will_come_again():
    session = skies()
    kiosk_roll(session)
    with pytest.raises(NeedsAgreement):
        session.submit(Undo())


def test_a_peek_seals_undo():
    session = answer(skies(ours=("events",)), "nothing", "4", "A:north")
    assert not session.sight().undo.secrets
    session.submit(Peek(0))
    with pytest.raises(NeedsAgreement):
        session.submit(Undo())
    session.submit(Undo(agreed=True))
    assert "Red peeked." in log(session)


def test_undo_brings_back_the_same_roll_and_the_same_card_even_across_a_reshuffle():
    session = skies(replace(PACK, events=tuple(Calm(title=title, text="") for title in "abc")))
    for _ in range(12):
        if session.sight().asked[0].prompt.key == "islands":
            answer(session, "A", "B", "done")
        rolled = kiosk_roll(session)
        card = answer(session, "stay").sight().view.card
        session.submit(Undo(agreed=True))
        session.submit(Undo(agreed=True))
        assert kiosk_roll(session) == rolled
        assert answer(session, "stay").sight().view.card == card
    assert log(session).count("The used events are shuffled into a new deck.") == 3


def test_the_kiosks_die_is_fair():
    faces = [kiosk_roll(skies(seed=str(seed)))[0] for seed in range(600)]
    assert [faces.count(face) for face in "1234"] == pytest.approx([100, 200, 200, 100], abs=35)


def test_amend_keeps_the_later_answers_that_are_still_legal():
    session = answer(skies(), "2", "0,2", "1", by=By.CAMERA)
    session.submit(Amend(session.sight().readings[1].place, ("4",), agreed=True))
    assert {"Red rolls 4.", "Red flies to row 1, column 3.", "Yellow rolls 1."} <= set(log(session))
    assert asking(session) == "Yellow, fly up to 1"


def test_amend_stops_at_an_answer_that_is_no_longer_legal_and_says_what_to_move():
    session = answer(skies(), "2", "0,2", "1", by=By.CAMERA)
    with pytest.raises(NeedsAgreement):
        session.submit(Amend(session.sight().readings[1].place, ("1",)))
    pieces = session.submit(Amend(session.sight().readings[1].place, ("1",), agreed=True))
    assert asking(session) == "Red, fly up to 1"
    assert [line.spell(TWO) for line in pieces] == ["Put Red at the Depot's north dock."]


def test_an_amend_that_drops_moves_needs_agreement_is_logged_and_can_be_put_back():
    session = answer(skies(ours=("events",)), "nothing", "2", "0,2", "nothing")
    with pytest.raises(NeedsAgreement):
        session.submit(Amend(session.sight().readings[0].place, ("1",)))
    session.submit(Amend(session.sight().readings[0].place, ("1",), agreed=True))
    assert log(session)[-1] == "A roll of 2 is corrected to 1."
    session.submit(Redo())
    assert asking(session) == "Yellow, roll to fly"


def test_picking_up_a_cardboard_treasure_seals_undo():
    session = answer(skies(ours=("events", "treasure")), "nothing", "4", "A:north")
    assert session.sight().undo.secrets
    assert "A's pile has 2." in [line.spell(TWO) for line in session.submit(Undo(agreed=True))]


def test_neither_a_kiosk_roll_nor_a_face_that_the_die_lacks_can_be_amended():
    session = skies()
    kiosk_roll(session)
    with pytest.raises(Refused):
        session.submit(Amend(session.sight().readings[0].place, ("4",)))
    session = answer(skies(), "2")
    with pytest.raises(Refused):
        session.submit(Amend(session.sight().readings[0].place, ("6",)))
    assert asking(session) == "Red, fly up to 2"


def test_a_rule_that_raises_leaves_the_game_as_it_was_and_can_be_skipped(monkeypatch):
    def broken(step, play, *values):
        play.world.ships.clear()
        raise KeyError

    session = answer(skies(), "2")
    before = session.sight()
    monkeypatch.setattr(Fly, "do", broken)
    with pytest.raises(RuleFault):
        answer(session, "0,2")
    assert session.sight() == before
    session.submit(Adjust(before.adjust_number, "skip", "skip"))
    assert asking(session) == "Yellow, roll to fly"


def test_a_card_that_raises_as_it_is_drawn_can_be_skipped_too(monkeypatch):
    session = answer(skies(), "2")
    monkeypatch.setattr(Calm, "happen", lambda *_: 1 / 0)
    assert answer(session, "0,2").sight().stuck
    session.submit(Adjust(session.sight().adjust_number, "skip", "skip"))
    assert asking(session) == "Yellow, roll to fly"


def test_a_seat_is_handed_on_with_no_secret_shown_and_a_name_stays_text():
    session = answer(skies(), "4", "A:north")
    session.submit(HandOn(1, "{who} <b>Zoë"))
    assert log(session)[-1] == "{who} <b>Zoë takes over from Yellow."
    assert asking(session) == "{who} <b>Zoë, roll to fly"
    assert session.sight().view.hand == ()
