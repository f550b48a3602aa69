"""The Last Station through the real window."""

from random import Random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from PyQt6.QtGui import QImage

from companion.buttons import Control, Press
from companion.engine.announcer import Sound, Speech
from companion.engine.inputs import Reply
from companion.engine.prompts import Countdown
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.games.station import GAME
from companion.games.station.cast import Party
from companion.games.station.pack import EventCard
from tests.waiting_room import PACK

QUIET_PACK = replace(PACK, events=(EventCard("Gossip", "Talk.", blood=True),) * 28)


class Listener:
    """Stands in for the speaker, and notes what it is given."""

    has_voice = has_output = True

    def __init__(self):
        self.cues = []

    def play(self, cues):
        self.cues += cues

    def rehearse(self, sentences):
        self.rehearsed = sentences


def state(session):
    return session.referee.state(session.journal.move(session.journal.now.head).snapshot)


def look(kiosk):
    kiosk.look()
    kiosk.finish_looking()


def let_windows_pass(kiosk):
    while isinstance(kiosk.prompt, Countdown) and not kiosk.prompt.done:
        kiosk.wait(kiosk.prompt.seconds)
        kiosk.wait()


def at_the_first_talk(kiosk, players=7, **options):
    kiosk.play(players, game=GAME, pack=QUIET_PACK, **options)
    for _ in range(players):
        look(kiosk)
    kiosk.tap("Go on", "Resolved", "seat:1")
    kiosk.taps = 0
    return kiosk


@pytest.mark.parametrize("cards", ["Kiosk deals", "Our box"])
def test_twelve_seats_play_from_the_home_screen_to_the_whole_story(kiosk, monkeypatch, cards):
    monkeypatch.setattr("secrets.token_hex", lambda size: "7" * size)
    kiosk.kiosk.devices.speaker, random = Listener(), Random(2)
    kiosk.tap("New game", "The Last Station", *["More"] * 6, f"Cards: {cards}", "Start")
    while kiosk.prompt:
        head = kiosk.table.session.journal.now.head
        kiosk.perform(bot_reply(kiosk.table.session, random))
        assert kiosk.table.session.journal.now.head > head
    view = kiosk.table.sight.view
    assert len(view.seats) == 12
    assert f"The {view.outcome.side} win!" in kiosk.window.texts
    assert {"ally", "special mercenary"} <= set(kiosk.window.texts)
    kiosk.tap("Story: Who was told what")
    assert all(kiosk.table.sight.spell(line) in kiosk.window.texts for line in view.story[:7])
    assert Sound("fanfare") in kiosk.kiosk.devices.speaker.cues


def test_a_round_with_an_event_and_a_vote_costs_eight_taps(kiosk):
    at_the_first_talk(kiosk, 12).tap("Done", "It is read")
    let_windows_pass(kiosk)
    kiosk.tap("Resolved", "We vote", "Vote now")
    let_windows_pass(kiosk)
    kiosk.tap("seat:5")
    kiosk.hold("Hold to confirm")
    let_windows_pass(kiosk)
    kiosk.tap("seat:2")
    assert (kiosk.table.sight.view.round, kiosk.table.sight.view.seats[5].fate) == (3, "voted out")
    # The hold is the eighth.
    assert kiosk.taps == 7


def test_an_elimination_cannot_be_tried_and_quietly_undone(kiosk):
    at_the_first_talk(kiosk).tap("Adjust", "Eliminate (1)", "seat:3")
    kiosk.hold("Hold to confirm")
    let_windows_pass(kiosk)
    for route in (["Undo"], ["Adjust", "A shout was in time: reopen (10)"]):
        kiosk.tap(*route)
        assert "Does everyone agree?" in kiosk.words
        kiosk.tap("Leave it")
    kiosk.tap("Undo")
    kiosk.hold("Hold to agree")
    assert not kiosk.table.sight.view.seats[3].fate
    assert "The table agreed to go back past a secret, to before: Green is eliminated." in kiosk.log


def test_seat_buttons_claim_a_window_in_the_order_pressed_even_at_the_same_instant(kiosk):
    at_the_first_talk(kiosk).tap("Done", "It is read")
    for colour in (4, 2, 4, 6):
        kiosk.window.give(lambda colour=colour: kiosk.kiosk.press(Press(colour)))
    order = []
    while kiosk.prompt.key == "act":
        order.append(kiosk.prompt.seat)
        kiosk.wait()
        kiosk.tap("Never mind")
    assert order == [4, 2, 6]


def test_each_claimant_has_their_own_time_and_a_second_press_does_not_forfeit_it(kiosk):
    at_the_first_talk(kiosk).tap("Done", "It is read")
    for colour in (4, 2, 4):
        kiosk.window.give(lambda colour=colour: kiosk.kiosk.press(Press(colour)))
        kiosk.wait(6)
    assert kiosk.prompt.seat == 4
    kiosk.tap("Never mind")
    assert "The claim lapses in 20 s" in kiosk.words


def test_a_secret_pick_is_made_on_buttons_by_letting_go(kiosk):
    at_the_first_talk(kiosk).tap("Adjust", "Duel or roulette (4)", "seat:2", "seat:3", "Duel", "Confirm seat")
    for press in (Press(Control.PEEK), Press(Control.NEXT), Press(Control.NEXT, False), Press(Control.PEEK, False)):
        kiosk.window.give(lambda press=press: kiosk.kiosk.press(press))
    assert "Blue has picked a card." in kiosk.log


def test_a_second_discussion_in_a_round_has_its_full_time(kiosk):
    at_the_first_talk(kiosk).tap("Adjust", "Talk, then vote someone out (8)")
    kiosk.wait(110)
    kiosk.tap("Vote now", "Adjust", "Talk, then vote someone out (8)")
    assert [timer.left for timer in kiosk.table.timers.values()] == [pytest.approx(120, abs=1)]


def test_talking_time_goes_on_from_where_an_interruption_stopped_it(kiosk):
    at_the_first_talk(kiosk).wait(20)
    kiosk.tap("aside:3")
    kiosk.wait(100)
    kiosk.tap("Never mind")
    (timer,) = kiosk.table.timers.values()
    assert timer.left == pytest.approx(39, abs=1)


def test_the_introduction_is_spoken_with_nobody_touching_the_kiosk_or_left_out_with_no_sound(kiosk):
    kiosk.kiosk.devices.speaker = speaker = Listener()
    kiosk.play(5, game=GAME)
    for _ in range(5):
        look(kiosk)
    kiosk.tap("Menu", "Mute")
    assert ("Speak it" in kiosk.keys, kiosk.target("Go on").primary) == (False, True)
    kiosk.tap("Menu", "Sound on", "Speak it")
    for _ in range(120):
        kiosk.wait(0.5)
    assert kiosk.prompt.key == "resolve"
    assert [cue.text for cue in speaker.cues] == list(speaker.rehearsed[:7])


def test_a_window_ticks_five_times_and_an_undo_says_nothing_again(kiosk):
    at_the_first_talk(kiosk).kiosk.devices.speaker = speaker = Listener()
    kiosk.tap("Done", "It is read")
    for _ in range(20):
        kiosk.wait(0.25)
    assert speaker.cues == [Speech("Yellow draws “Gossip”."), *[Sound("tick")] * 5]
    kiosk.tap("Undo")
    assert len(speaker.cues) == 6


def with_other_cards(session, random):
    """The same game, with every card that is face down dealt again."""
    entries, changed = list(session.journal.entries), state(session)
    GAME.audit.reshuffle(changed, None, random)
    move = entries[session.journal.now.head].move
    snapshot = replace(move.snapshot, state=msgspec.Raw(msgspec.json.encode(changed)))
    entries[session.journal.now.head] = replace(
        entries[session.journal.now.head], move=replace(move, snapshot=snapshot)
    )
    return Session(GAME, session.header, entries)


def test_games_that_differ_only_in_face_down_cards_give_the_same_pixels_lamps_speech_and_countdowns(kiosk):
    kiosk.play(10, game=GAME)
    session, random, kinds = Session(GAME, kiosk.table.session.header), Random(5), set()
    while session.sight().asked:
        shown, reply = [], bot_reply(session, random)
        for game in (Session(GAME, session.header, session.journal.entries), with_other_cards(session, random)):
            kiosk.kiosk.devices.speaker = speaker = Listener()
            kiosk.window.give(lambda game=game: kiosk.kiosk.play(game))
            for timer in kiosk.table.timers.values():
                timer.run()
            kiosk.wait()
            timers = [timer.seconds for timer in kiosk.table.timers.values()]
            shown.append((kiosk.picture(), kiosk.kiosk.lamps, speaker.cues, timers, kiosk.log, kiosk.keys))
        assert shown[0] == shown[1]
        kinds.add(session.sight().asked[0].prompt.key.split()[0])
        session.submit(reply)
    assert {"look", "talk", "event", "act", "reaction", "tally", "last"} <= kinds


def test_a_private_answer_is_never_spoken(kiosk):
    random, private = Random(0), 0
    for seed in range(6):
        kiosk.kiosk.devices.speaker = speaker = Listener()
        kiosk.play(12, game=GAME, seed=str(seed))
        while kiosk.prompt:
            speaker.cues.clear()
            kiosk.kiosk.handle(lambda: kiosk.table.submit(bot_reply(kiosk.table.session, random)))
            events = kiosk.table.session.journal.move(kiosk.table.session.journal.now.head).events
            for event in (event for event in events if event.only):
                private += 1
                assert Speech(kiosk.table.sight.spell(event.text)) not in speaker.cues
    assert private


def mean_colour(picture):
    picture = picture.convertToFormat(QImage.Format.Format_RGB888)
    return np.frombuffer(picture.constBits().asstring(picture.sizeInBytes()), np.uint8).reshape(-1, 3).mean(axis=0)


def test_private_screens_differ_by_under_two_percent_in_brightness_and_colour(kiosk):
    kiosk.play(12, game=GAME, layout={"allies": 7, "normal": 3, "special": 1, "hidden": 1})
    means = {}
    for traveller in state(kiosk.table.session).world.travellers:
        kiosk.look()
        means.setdefault(traveller.party, []).append(mean_colour(kiosk.picture()))
        kiosk.finish_looking()
    assert set(means) == set(Party)
    every = np.array([mean for group in means.values() for mean in group])
    assert (np.ptp(every, axis=0) / every.min(axis=0) < 0.02).all()


def test_the_party_editor_keeps_to_the_limits(kiosk):
    kiosk.tap("New game", "The Last Station", "Fewer", "Edit")
    assert not {"plus normal", "plus special", "plus hidden"} & set(kiosk.keys)
    kiosk.tap("minus normal")
    assert not {"minus normal", "minus special"} & set(kiosk.keys)
    kiosk.tap("plus hidden", "Done", "Seat Blue", "First DM", "Start")
    world = state(kiosk.table.session).world
    assert (world.party_cards, world.dm) == ([*[Party.ALLY] * 3, Party.SPECIAL, Party.HIDDEN], 2)


def test_a_secret_choice_of_sixteen_fits_the_private_screen(kiosk):
    kiosk.play(5, game=GAME, switches={"wish": "yes"})
    kiosk.tap("Confirm seat")
    kiosk.down("Hold to peek")
    assert all(min(kiosk.target(name).box[2:]) >= 48 for name in ("Wise", "Coup de Grace", "Trustworthy"))
    kiosk.up(kiosk.point("Wise"))
    assert state(kiosk.table.session).world.wishes == {0: "Wise"}
    assert "Pass the screen to Yellow." in kiosk.words


def test_a_duellist_picks_with_the_cards_played_in_view_and_their_own_secrets_out_of_it(kiosk):
    at_the_first_talk(kiosk).tap("Adjust", "Duel or roulette (4)", "seat:2", "seat:3", "Duel", "Confirm seat")
    kiosk.down("Hold to peek")
    assert "Fist beats knife, knife beats money, money beats fist." in kiosk.words
    assert "What you know" not in kiosk.words
    kiosk.up()
    kiosk.wait()
    kiosk.tap("Close", "Peek", "seat:0")
    kiosk.down("Hold to peek")
    assert "What you know" in kiosk.words


def test_no_figure_counts_down_beside_the_count_of_three(kiosk):
    at_the_first_talk(kiosk).tap("Adjust", "Talk, then vote someone out (8)", "Vote now")
    while kiosk.prompt.key == "count":
        assert not any(text.isdecimal() for text in kiosk.window.texts)
        kiosk.wait(0.5)


def test_the_timetable_follows_the_round_and_takes_the_place_of_a_resolved_event(kiosk):
    stages = [at_the_first_talk(kiosk).table.sight.view.stage]
    assert "The DM talks" in kiosk.window.texts
    for key in ("Done", "It is read", "Resolved", "No vote"):
        kiosk.tap(key)
        let_windows_pass(kiosk)
        stages.append(kiosk.table.sight.view.stage)
        assert ("Talk." in kiosk.window.texts) == (stages[-1] == "event")
    assert stages == ["talk", "event", "event", "vote", "token"]
    assert {"Gossip", "DM: Yellow"} <= set(kiosk.window.texts)


def start_event(kiosk, title):
    """Play to the window of the house event `title`, in a game of seven in which seat 1 is the DM."""
    card = next(card for card in PACK.events if card.title == title)
    kiosk.play(7, game=GAME, pack=replace(PACK, events=(replace(card, blood=True),) * 28))
    while kiosk.prompt.key == "look":
        kiosk.submit(Reply(kiosk.table.sight.asked[0].number, ("done",), viewer=kiosk.prompt.seat))
    kiosk.tap("Go on", "Resolved", "seat:1", "Done", "It is read")
    return kiosk


def test_a_tap_on_a_seat_turns_a_card_over_only_once_it_is_confirmed(kiosk):
    let_windows_pass(start_event(kiosk, "Tickets, Please"))
    kiosk.wait(2)
    kiosk.tap("seat:2")
    assert "Show the character of Blue? It cannot be hidden again." in kiosk.window.texts
    kiosk.tap("Go back")
    assert not any(seat.character for seat in kiosk.table.sight.view.seats)
    kiosk.tap("seat:3", "Confirm")
    assert [bool(seat.character) for seat in kiosk.table.sight.view.seats] == [seat == 3 for seat in range(7)]


def test_an_events_window_lists_the_characters_that_can_act(kiosk):
    start_event(kiosk, "Second Wind")
    expected = "All can act but the Doctor, Fool, Informer, Old, Quiet, Sly and Uzbek.\nRogue: only if at risk."
    assert [text for text in kiosk.window.texts if "Uzbek" in text or "Bowie" in text] == [expected]


@pytest.mark.parametrize("title", sorted({card.title for card in PACK.events if card.number <= 7 and not card.star}))
def test_the_list_of_characters_is_drawn_at_16_px(kiosk, title):
    start_event(kiosk, title)
    if lines := kiosk.table.sight.view.eligibility_lines:
        assert kiosk.window.texts["\n".join(map(kiosk.table.sight.spell, lines))].size >= 16


def test_a_queued_claim_is_shown_and_the_hold_names_the_open_one(kiosk):
    at_the_first_talk(kiosk).tap("aside:4", "aside:1")
    assert "Yellow is next" in kiosk.window.texts
    assert "Hold: show Orange's card" in kiosk.keys
    assert "Tap your seat to use an ability." not in kiosk.window.texts
    kiosk.tap("Never mind")
    assert "Yellow is next" not in kiosk.window.texts
    assert "Hold: show Yellow's card" in kiosk.keys


def test_an_events_x_is_labelled(kiosk):
    start_event(kiosk, "The Signal Box")
    assert "Blood · X: protection" in kiosk.window.texts


def test_a_duellist_with_one_kind_of_card_is_told_how_to_play_it(kiosk):
    at_the_first_talk(kiosk).tap("Adjust", "Duel or roulette (4)", "seat:2", "seat:3", "Duel")
    for card in ["fist"] * 4 + ["money"] * 4:
        kiosk.submit(Reply(kiosk.table.sight.asked[0].number, (card,), viewer=kiosk.prompt.seat))
    kiosk.wait(2)
    kiosk.tap("Confirm seat")
    kiosk.down("Hold to peek")
    assert "You have only knife left. Let go, then tap Done to play it." in kiosk.window.texts


def test_the_dm_names_a_successor_before_the_vote(kiosk):
    let_windows_pass(start_event(kiosk, "Left Luggage"))
    kiosk.wait(2)
    kiosk.tap("Name the next DM", "seat:4")
    assert "Next DM: Orange" in kiosk.window.texts
    kiosk.tap("No vote")
    assert (kiosk.table.sight.view.round, kiosk.table.sight.view.dm) == (3, 4)
