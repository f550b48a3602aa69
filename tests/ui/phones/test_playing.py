"""Answers and secrets on the wire."""

import asyncio
import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from companion.engine import savefile
from companion.engine.events import Reveal
from companion.engine.inputs import By, Reply
from companion.engine.packs import read_pack
from companion.engine.prompts import Choose, Count, Countdown
from companion.engine.rules import Setup
from companion.engine.session import Session
from companion.engine.simulate import bot_reply
from companion.engine.table import Table
from companion.engine.words import Player
from companion.errors import Refused
from companion.games import GAMES
from tests import standoff
from tests.companion.test_conformance import renumbered, state, twin
from tests.driver import Clock
from ui.phones.messages import SECRETS_PADDED_TO, Pick, encode
from ui.phones.pages import DONE, INTERRUPT, ROLL, Pages

TABLES = {
    "station": (GAMES["station"], 8, {"switches": {"wish": "yes"}}),
    "rum": (GAMES["rum"], 2, {"switches": {"bounties": "on"}}),
    "skies": (GAMES["skies"], 2, {}),
    "tortuga": (GAMES["tortuga"], 2, {"switches": {"goal": "3"}}),
}
BOXES = {f"{name} box": (game, n, {**setup, "ours": tuple(game.decks)}) for name, (game, n, setup) in TABLES.items()}


def new_game(game, players, setup):
    pack = standoff.PACK if game is standoff.STANDOFF else read_pack(game)
    return Session.new(game, Setup(tuple(map(Player, range(players))), **setup), pack, "seed")


def until(kiosk, key):
    random = Random(0)
    while kiosk.prompt.key != key:
        kiosk.submit(bot_reply(kiosk.table.session, random))


def at_the_same_instant(network, phones, picks):
    async def send():
        await asyncio.gather(*(phone.send_text(json.dumps(pick)) for phone, pick in zip(phones, picks, strict=True)))

    network.run(send())
    assert not [refusal for phone in phones for refusal in phone.settle().all("refusal")]


def test_twelve_answers_at_the_same_instant_all_count(kiosk, network):
    phones = network.table(kiosk, players=12, seats=range(12))
    at_the_same_instant(network, phones, [phone.look()["seen"] for phone in phones])
    assert sum(line.endswith("has looked.") for line in kiosk.log) == 12
    # Once during the DM's talk, and once in an event's five seconds.
    for moment in ("talk", "event"):
        while kiosk.prompt.key.split()[0] != moment:
            answer_plainly(kiosk)
        at_the_same_instant(network, phones, [phone.settle().last("page")["aside"]["pick"] for phone in phones])
        order = []
        while kiosk.prompt.key == "act":
            order.append(kiosk.prompt.seat)
            phones[order[-1]].pick(phones[order[-1]].settle().last("page")["choices"][-1]["pick"])
        assert sorted(order) == list(range(12))


def answer_plainly(kiosk):
    """Give the first prompt its last option, whatever cards anyone holds."""
    asked = kiosk.table.session.sight(seat := kiosk.prompt.seat).asked[0]
    values = tuple(option.id for option in getattr(asked.prompt, "options", ())[-1:])
    kiosk.submit(Reply(asked.number, values, By.PLAYER if values else By.CLOCK, seat))


def test_a_double_tap_counts_once(kiosk, network):
    phone, _ = network.table(kiosk, "rum", 2)
    pick = phone.last("page")["choices"][0]["pick"]
    entries = len(kiosk.table.session.journal.entries)
    assert phone.pick(pick).pick(pick).all("refusal") == [{"type": "refusal"}]
    assert len(kiosk.table.session.journal.entries) == entries + 1


def test_a_countdown_that_is_repeated_starts_again_on_the_phones(kiosk, network):
    phone, _ = network.table(kiosk)
    until(kiosk, "introduction")
    while kiosk.prompt.key != "event":
        answer_plainly(kiosk)
    assert phone.settle().last("page")["sentence"]["note"] == INTERRUPT
    sent = len(phone.all("page"))
    kiosk.wait(3)
    kiosk.tap("Repeat")
    assert [page["countdown"]["left"] for page in phone.settle().all("page")[sent - 1 :]] == [5, 5]


def test_the_tables_own_prompts_stay_on_the_kiosk(kiosk, network):
    phone, _ = network.table(kiosk)
    until(kiosk, "introduction")
    assert "choices" not in phone.settle().last("page")
    phone.say("pick", number=kiosk.table.session.sight(0).asked[0].number, value="skip")
    assert kiosk.prompt.key == "introduction"


def test_a_look_counts_for_undo_but_nobody_sees_it_or_learns_whose_it_was(kiosk, network):
    red, yellow = network.table(kiosk)
    until(kiosk, "introduction")
    kiosk.tap("Go on", "Resolved", "seat:1")
    assert not kiosk.table.sight.undo.secrets

    def shown():
        return kiosk.picture(), kiosk.kiosk.lamps, kiosk.log, list(yellow.settle().heard)

    before = shown()
    assert red.look()["cards"]
    assert shown() == before
    kiosk.tap("Undo")
    assert "Seen since then: Someone learnt a secret." in kiosk.words


def test_no_secret_is_sent_if_the_look_cannot_be_saved(kiosk, network, monkeypatch):
    red, _ = network.table(kiosk)

    def full(entries):
        raise Refused("The disk is full.")

    monkeypatch.setattr(kiosk.table.session.store, "append", full)
    assert (red.say("look").all("secrets"), red.last("refusal")["text"]) == ([], "The disk is full.")


def test_a_phone_is_sent_the_same_bytes_whatever_the_others_hold_and_whenever_they_look(kiosk, network):
    watcher, other = network.table(kiosk, players=9)
    save, streams, hands = kiosk.table.session.store.path, [], []
    kiosk.tap("Menu", "Save and leave")
    start, random = kiosk.kiosk.shelf.open(save), Random(3)
    kiosk.kiosk.shelf.put_away(start)
    for run in range(3):
        changed = state(start)
        start.game.audit.reshuffle(changed, 0, random)
        savefile.backup_of(save).unlink(missing_ok=True)
        savefile.write(save, start.header, twin(start, changed).journal.entries)
        kiosk.tap("Continue")
        kiosk.kiosk.phones.server.messages.rate = 1e6
        phone, rival = network.phone(kiosk, watcher.token), network.phone(kiosk, other.token)
        while kiosk.prompt.key != "event":
            phone.look()
            hands += [rival.look()["cards"] for _ in range(run)]
            answer_plainly(kiosk)
        streams.append(phone.settle().heard)
        assert phone.socket.compress == 0
        kiosk.tap("Menu", "Save and leave")
    assert len({json.dumps(hand) for hand in hands}) > 1
    assert len(streams[0]) > 25
    assert streams[0] == streams[1] == streams[2]


@pytest.mark.parametrize("name", TABLES)
def test_between_reveals_no_secret_changes_a_byte_and_every_hand_has_one_length(qapp, name):
    session, random, compared = new_game(*TABLES[name]), Random(1), 0
    while session.sight().asked and compared < 80:
        given, seat = bot_reply(session, random), random.randrange(len(session.sight().players))
        strangers, everyone = state(session), state(session)
        session.game.audit.reshuffle(strangers, seat, random)
        session.game.audit.reshuffle(everyone, None, random)
        one, other, third = (Pages(Table(twin(session, each), Clock())) for each in (None, strangers, everyone))
        # Not even a seat's own secrets show in its page, since an onlooker can count its bytes.
        assert one.page(seat) == other.page(seat) == third.page(seat)
        assert encode(one.secrets(seat)) == encode(other.secrets(seat))
        assert len(encode(one.secrets(seat))) == len(encode(third.secrets(seat))) == SECRETS_PADDED_TO
        if given.by is not By.KIOSK:
            for pages in (one, other):
                pages.table.submit(renumbered(given, session, pages.table.session))
            if not any(isinstance(event, Reveal) for event in one.table.session.sight(seat).news):
                assert encode(one.page(seat)) == encode(other.page(seat))
        compared += 1
        session.submit(given)
    assert compared > 40


@pytest.mark.parametrize(
    "table", [*TABLES.values(), *BOXES.values(), (standoff.STANDOFF, 3, {})], ids=[*TABLES, *BOXES, "no scene"]
)
def test_a_phone_offers_every_choice_of_its_seat_and_each_means_what_it_says(qapp, table):
    session, random, kinds = new_game(*table), Random(2), set()
    pages = Pages(Table(session, Clock()))
    while session.sight().asked:
        reply = bot_reply(session, random)
        prompt = next(each.prompt for each in session.sight(reply.viewer).asked if each.number == reply.number)
        kind = prompt.key, type(prompt), tuple(option.icon[:4] for option in getattr(prompt, "options", ())[:2])
        if prompt.seat is not None and (not isinstance(prompt, Countdown) or prompt.done):
            value = reply.values[0] if reply.values else DONE if isinstance(prompt, Countdown) else ROLL
            pick = Pick(reply.number, value)
            if kind not in kinds:
                kinds.add(kind)
                page, secrets = pages.page(prompt.seat), pages.secrets(prompt.seat)
                choices = [*page.choices, *secrets.choices, *filter(None, [page.aside])]
                offered = {secrets.seen, *(choice.pick for choice in choices)}
                assert pick in offered or (isinstance(prompt, Count) and page.counter.number == reply.number)
                if isinstance(prompt, Choose):
                    assert offered >= {Pick(reply.number, option.id) for option in prompt.options}
                assert all(0 < part < 1 for choice in choices for part in choice.at or ())
                assert msgspec.json.decode(encode(page))["type"] == "page"
            meant = pages.reply(prompt.seat, pick)
            assert replace(meant, by=reply.by, values=tuple(filter(None, meant.values))) == reply
        pages.table.submit(reply)
    assert kinds
    assert pages.page(0).over
