"""What the server turns away. After each, the game is as it was and a seated phone still plays."""

import asyncio
import json
import socket
from contextlib import ExitStack, suppress

import aiohttp
import pytest

from tests.driver import Clock
from tests.handsets import Handset, url_of
from ui.phones import site
from ui.phones.limits import MOST_SENDERS, Allowance
from ui.phones.rehearsal import spin
from ui.phones.server import Why


@pytest.fixture
def red(kiosk, network):
    red, yellow = network.table(kiosk)
    head = kiosk.table.session.journal.now.head
    yield red
    assert kiosk.table.session.journal.now.head == head
    yellow.pick(yellow.look()["seen"])
    assert kiosk.log[-1] == "Yellow has looked."


@pytest.mark.parametrize("token", [None, ""])
@pytest.mark.parametrize("message", [{"type": "look"}, {"type": "pick", "number": 2, "value": "done"}])
def test_no_token(kiosk, network, red, token, message):
    stranger = network.phone(kiosk, token).write(json.dumps(message))
    assert stranger.why_closed == Why.NO_TOKEN
    assert not stranger.all("page") + stranger.all("secrets")


def test_a_wrong_token_or_the_hash_that_is_kept(kiosk, network, red):
    for token in (red.token[:-1], red.token + "x", *kiosk.kiosk.phones.party.seats.register.holders):
        stranger = network.phone(kiosk, token)
        assert (stranger.why_closed, len(stranger.heard)) == (Why.BAD_TOKEN, 1)


def test_another_seats_prompt(kiosk, red):
    theirs = next(asked for asked in kiosk.table.session.sight(0).asked if asked.prompt.seat == 1)
    assert (
        red.say("pick", number=theirs.number, value="done").last("refusal")["text"] == "That is not for you to answer."
    )


def test_a_choice_that_is_not_offered_and_a_number_that_is_not_open(red):
    number = red.last("page")["called"]
    assert red.say("pick", number=number, value="win").last("refusal")["text"] == "That is not one of the choices."
    assert red.say("pick", number=999, value="done").last("refusal") == {"type": "refusal"}


def test_an_answer_while_the_table_is_busy_at_the_kiosk(kiosk, red):
    seen = red.look()["seen"]
    kiosk.tap("Adjust")
    assert "busy" in red.pick(seen).last("refusal")["text"]
    assert red.last("page")["sentence"]["text"] == "Paused"
    kiosk.tap("Close")


@pytest.mark.parametrize(
    "text",
    ["", "{", "[" * 900, '{"type":"undo"}', '{"type":"hello"}', '{"type":"look","seat":1}', '{"type":"pick"}'],
    ids=lambda text: text[:24],
)
def test_nonsense(red, text):
    assert red.write(text).why_closed == Why.NONSENSE


def test_an_oversized_message(red):
    assert red.write('{"type":"look"}' + " " * 2000).why_closed == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert not red.all("secrets")


def test_a_foreign_origin_or_host(kiosk, network, red):
    url = url_of(kiosk)
    foreign = f"elsewhere.example:{kiosk.kiosk.phones.server.port}"
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            Handset(network, url, origin)
        assert network.get(url, Origin=origin).status == 403
    assert network.get(f"{url}link").status == 403
    assert network.get(url, Host=foreign).status == 403
    assert network.get(f"{url}link", Host=foreign, Origin=f"http://{foreign}").status == 403


def test_only_the_pages_own_files_are_served(kiosk, network, red):
    url = url_of(kiosk)
    assert "default-src 'none'" in network.get(url).headers["Content-Security-Policy"]
    assert [network.get(url + path).status for path in ("main.js", "icons.ttf", "cover.jpg")] == [200] * 3
    assert [network.get(url + path).status for path in ("server.py", "..%2Fserver.py", "static/")] == [404] * 3


@pytest.mark.parametrize(
    ("head", "status"), [("X: " + "x" * 9000, b" 400 "), ("Content-Length: 9999999", b" 413 "), ("\0", b" 400 ")]
)
def test_an_oversized_or_broken_request_which_leaves_nothing_in_the_log(kiosk, red, head, status):
    port = kiosk.kiosk.phones.server.port
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{head}\r\n\r\n".encode())
        assert status in connection.recv(100)


def test_a_flood_of_messages_is_cut_off_and_never_queues_in_front_of_a_touch(kiosk, network, red):
    server, waiting, deepest = kiosk.kiosk.phones.server, [], []
    server.messages.rate, post = 1e-6, server.post

    def counted(action):
        waiting.append(action)
        deepest.append(len(waiting))
        post(lambda: (waiting.pop(), action()))

    async def flood():
        with suppress(ConnectionError):
            for _ in range(2000):
                await red.send_text('{"type":"look"}')

    server.messages._full_at.clear()
    server.post, entries = counted, len(kiosk.table.session.journal.entries)
    asyncio.run_coroutine_threadsafe(flood(), network.loop)
    spin(lambda: deepest)
    kiosk.tap("Someone else first")
    spin(lambda: red.closed)
    assert max(deepest) == 1
    assert len(deepest) <= server.messages.burst + 1
    assert len(kiosk.table.session.journal.entries) == entries + 1


def test_a_flood_of_requests(kiosk, network, red):
    requests = kiosk.kiosk.phones.server.requests
    requests.burst, requests.rate = 10, 1e-6
    requests._full_at.clear()
    assert [network.get(url_of(kiosk)).status for _ in range(10)] == [200] * 9 + [429]
    with pytest.raises(aiohttp.ClientConnectionError):
        network.get(url_of(kiosk))


def test_a_flood_of_idle_connections(kiosk, red, monkeypatch):
    monkeypatch.setattr(site, "MOST_FROM_ONE_ADDRESS", 10)
    with ExitStack() as stack:
        address = "127.0.0.1", kiosk.kiosk.phones.server.port
        connections = [stack.enter_context(socket.create_connection(address, timeout=10)) for _ in range(20)]
        assert connections[-1].recv(1) == b""


def test_an_allowance_refills_and_is_each_senders_own():
    allowance = Allowance(burst=3, rate=2, clock=(clock := Clock()))
    assert [allowance.spend("a") for _ in range(5)] == [True] * 3 + [False] * 2
    assert allowance.spend("b")
    clock.now += 1
    assert [allowance.spend("a") for _ in range(3)] == [True, True, False]
    assert all(map(allowance.spend, range(2 * MOST_SENDERS)))
    assert len(allowance._full_at) == MOST_SENDERS
