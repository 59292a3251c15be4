import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from virtual_theater.rehearsal.streaming.strands import COARSEST, Channel, Follower, Strands, endings

CHANNELS = [Channel(0.001), Channel(0.5, 0), Channel(0.01, 8, 2), Channel(1.0, 0, COARSEST)]
STEPS = np.array([channel.step for channel in CHANNELS])
ALL, FINEST = np.arange(3), np.zeros(3, int)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.sampled_from([0.001, 1.0, 300.0]), st.integers(0, COARSEST))
def test_whoever_joins_whenever_follows_within_the_threshold(seed, size, coarseness):
    chance, strands = np.random.default_rng(seed), Strands(2, 3, CHANNELS)
    early, late = Follower([CHANNELS] * 5), Follower([CHANNELS] * 5)
    grain = STEPS * [2 ** max(coarseness - channel.spared, 0) for channel in CHANNELS]
    for frame in range(8):
        values = chance.normal(0, size, (3, 4)) * (chance.random((3, 4)) < 0.6)
        chunks, keys = strands.advance(ALL, values, FINEST + coarseness), strands.keys(ALL)
        seen = early.follow(b"".join(chunks if frame else keys))
        assert (np.abs([seen[2], seen[3], seen[4]] - values) <= 0.66 * grain).all()
        if frame >= 4:
            (number, own), *others = late.follow(chunks[1] if frame > 4 else keys[1]).items()
            assert (number, own.tolist(), others) == (3, seen[3].tolist(), [])
    assert list(early.follow(endings(5)[3])) == [2, 4]


def test_what_rests_or_moves_steadily_costs_nothing():
    strands = Strands(0, 3, CHANNELS)
    sent = [strands.advance(ALL, np.tile([1.0, 2.0, 0.3 * frame, 4.0], (3, 1)), FINEST) for frame in range(6)]
    assert all(sent[1]) and sent[2:] == [[b""] * 3] * 4


def test_wild_values_break_nothing():
    strands = Strands(0, 1, CHANNELS)
    strands.advance(ALL[:1], np.zeros((1, 4)), FINEST[:1])
    follower = Follower([CHANNELS])
    follower.follow(strands.keys(ALL[:1])[0])
    for value in (np.inf, -1e30, 1e30, np.nan, 1.0):
        seen = follower.follow(strands.advance(ALL[:1], np.full((1, 4), value), FINEST[:1])[0])
    assert np.allclose(seen[0], 1.0)
