from hypothesis import given
from hypothesis import strategies as st

from firmware.debounce import PATIENCE, Debouncer

DOWN, UP = (0, True), (0, False)


def presses(*edges_ms):
    """What comes of a trace of times at which one contact changes, starting open."""
    debouncer, seen = Debouncer(), []
    for n, at in enumerate(edges_ms):
        seen += debouncer.settled(at)
        debouncer.edge(0, n % 2 == 0, at)
    return seen + debouncer.settled(1e9)


def test_a_bouncing_press_and_release_are_one_of_each():
    assert presses(0, 0.3, 0.9, 1.1, 4, 120, 120.4, 121, 123, 126) == [DOWN, UP]


def test_a_spike_is_no_press_and_a_flicker_is_no_release():
    assert presses(0, 2) == []
    assert presses(0, 500, 503) == [DOWN]


def test_a_quick_tap_keeps_its_release_and_the_next_press():
    assert presses(0, 1, 2, 20, 21, 22, 45, 46, 47, 70) == [DOWN, UP, DOWN, UP]


chatter = st.lists(st.tuples(st.floats(0.05, 5), st.floats(0.05, 5)), max_size=6)


@given(st.lists(st.tuples(chatter, st.floats(15, 400)), max_size=30))
def test_any_chatter_gives_exactly_the_real_presses(changes):
    now, edges = 0, []
    for bounces, rest in changes:
        edges.append(now)
        for gap in (gap for bounce in bounces for gap in bounce):
            edges.append(now := now + gap)
        now += rest
    assert presses(*edges) == ([DOWN, UP] * 15)[: len(changes)]


def test_the_first_touched_wins_though_it_bounces_for_longer():
    debouncer = Debouncer()
    for button, down, at in (3, True, 0), (1, True, 1), (3, False, 2), (3, True, 9):
        debouncer.edge(button, down, at)
    assert debouncer.settled(20) == []
    assert debouncer.settled(21) == [(3, True), (1, True)]
    assert not debouncer.busy


def test_a_contact_that_never_settles_holds_the_others_up_only_briefly():
    debouncer, seen = Debouncer(), []
    for now in range(PATIENCE + 1):
        debouncer.edge(3, now % 2 == 0, now)
        if now == 1:
            debouncer.edge(1, True, now)
        seen += debouncer.settled(now)
    assert seen == [(1, True)]


def test_a_button_held_from_the_start_is_no_press_even_if_it_flickers():
    debouncer = Debouncer(held=(0,))
    debouncer.edge(0, False, 100)
    debouncer.edge(0, True, 101)
    assert debouncer.settled(200) == []
