import ast
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware import protocol
from firmware.protocol import LARGEST, NUMBERS, Reader, checksum, line

messages = st.sampled_from(sorted(NUMBERS)).flatmap(
    lambda kind: st.tuples(
        st.just(kind), st.lists(st.integers(0, LARGEST), min_size=NUMBERS[kind], max_size=NUMBERS[kind])
    )
)
noise = st.binary(max_size=200) | st.text("$*\n\r 0F-ACK", max_size=200).map(str.encode)


def test_the_checksum_gives_the_published_check_value():
    assert checksum(b"123456789") == 0x21CF02


def test_it_imports_nothing():
    nodes = ast.walk(ast.parse(Path(protocol.__file__).read_text()))
    assert not [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def test_the_manuals_examples_are_sound_lines_of_every_kind():
    manual = (Path(__file__).parents[2] / "docs" / "console.md").read_text()
    examples = [text.strip() for text in manual.splitlines() if text.strip().startswith("$")]
    heard = Reader().feed("".join(f"{example}\n" for example in examples).encode())
    assert len(heard) == len(examples)
    assert {kind for kind, _ in heard} == set(NUMBERS)


@pytest.mark.parametrize("kind", NUMBERS)
def test_the_longest_line_of_each_kind_fits(kind):
    numbers = [LARGEST] * NUMBERS[kind]
    assert Reader().feed(line(kind, *numbers)) == [(kind, numbers)]


@given(st.lists(st.tuples(noise, messages, st.integers(1, 200)), max_size=6), st.integers(1, 64))
def test_whole_lines_are_found_among_noise_and_half_lines_however_they_arrive(parts, size):
    stream = b""
    for junk, (kind, numbers), cut in parts:
        whole = line(kind, *numbers)
        stream += junk + whole[:-cut] + whole
    reader = Reader()
    heard = [each for at in range(0, len(stream), size) for each in reader.feed(stream[at : at + size])]
    assert heard == [message for _, message, _ in parts]


def test_no_change_of_one_byte_gives_another_message():
    whole = line("PRESS", 0x5A17C3, 41, 7, 1)
    for at in range(len(whole)):
        damaged = [whole[:at] + bytes([byte]) + whole[at + skip :] for byte in range(256) for skip in (0, 1)]
        for text in [*damaged, whole[:at] + whole[at + 1 :]]:
            assert Reader().feed(text) in ([], [("PRESS", [0x5A17C3, 41, 7, 1])])


@given(st.sampled_from([*NUMBERS, "", "hello"]), st.lists(st.text("01Ff-+_xX* \t\xff", max_size=8), max_size=5))
def test_a_sound_checksum_lets_no_malformed_line_through(kind, words):
    body = " ".join([kind, *words]).encode()
    for heard, numbers in Reader().feed(b"$%s*%06X\n" % (body, checksum(body))):
        assert len(numbers) == NUMBERS[heard]
        assert [f"{number:06X}" for number in numbers] == [word.zfill(6) for word in body.decode().split(" ")[1:]]


def test_an_endless_line_takes_no_memory_and_the_next_is_heard():
    reader, endless = Reader(), b"$" + b"A" * 200_000
    tracemalloc.start()
    reader.feed(endless)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000
    assert reader.feed(b"\n" + line("JOIN", 5)) == [("JOIN", [5])]
