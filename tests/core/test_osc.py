import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from staging import to_command
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import osc
from virtual_theater.storyboards.commands import VERBS, Command, command
from virtual_theater.storyboards.names import slug

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=20)
values = st.lists(st.one_of(texts, st.integers(-(2**31), 2**31 - 1), st.floats(width=32, allow_nan=False)), max_size=5)


@given(values)
def test_messages_read_back(sent):
    assert osc.decode(osc.encode("/theater/ann/say", *sent)) == [("/theater/ann/say", sent)]


@given(values, st.data())
def test_a_mangled_packet_is_read_or_refused_plainly(sent, data):
    message = osc.encode("/theater/ann/walk", *sent)
    packet = bytearray(b"#bundle\0" + bytes(8) + len(message).to_bytes(4) + message)
    for _ in range(data.draw(st.integers(0, 4))):
        packet[data.draw(st.integers(0, len(packet) - 1))] = data.draw(st.integers(0, 255))
    with suppress(TheaterError):
        for read in osc.decode(bytes(packet[: data.draw(st.integers(0, len(packet)))])):
            assert read.address.startswith("/")


@given(st.sampled_from(list(VERBS)), st.lists(st.one_of(texts, st.floats(), st.booleans(), st.none()), max_size=4))
def test_a_command_holds_only_text_and_finite_numbers(verb, sent):
    with suppress(TheaterError):
        for value in (command("ann", verb, sent) or Command("", "")).args:
            assert isinstance(value, str) or math.isfinite(value)


@pytest.mark.parametrize("tail", [b"", b",T\0\0", b",I\0\0", b",i\0\0\0\0\0\2", b",d\0\0\x3f\xf0" + bytes(6)])
def test_any_way_of_pressing_a_button_fires_it(tail):
    (message,) = osc.decode(b"/theater/ann/stand\0\0" + tail)
    assert to_command(message) == Command("ann", "stand")


def test_a_score_may_be_a_number_or_part_of_the_address_but_not_too_large():
    assert to_command(osc.Message("/theater/ann/cards/85", [1.0])).args == (85,)
    assert to_command(osc.Message("/theater/ann/cards/85", [0.0])) is None
    assert to_command(osc.Message("/theater/ann/cards", [0])).args == (0,)
    with pytest.raises(TheaterError, match="0 to 99"):
        to_command(osc.Message("/theater/ann/cards", [150]))


@given(st.text(max_size=20))
def test_a_slug_is_its_own_slug_and_fits_an_address(name):
    assert slug(slug(name)) == slug(name)
    assert not set(slug(name)) & set(" /*?[]{},#")


def test_slugs():
    assert [slug(name) for name in ("Mrs. Hale", "PÈRE UBU", "O'Brien", "Ирина")] == [
        "mrs_hale",
        "pere_ubu",
        "obrien",
        "ирина",
    ]
