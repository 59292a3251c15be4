"""Who is shown in full in the live view."""

import numpy as np
from virtual_theater.addon.live.detail import Budget, Chooser


def test_the_largest_are_in_full_and_jostling_changes_nothing():
    chooser, random = Chooser(40), np.random.default_rng(1)
    sizes = np.linspace(400, 40, 40)
    first = chooser.choose(0.0, sizes).copy()
    assert first.tolist() == [row < chooser.budget.allowance for row in range(40)]
    for frame in range(300):
        assert (chooser.choose(frame / 30, sizes * random.uniform(0.9, 1.1, 40)) == first).all()
    sizes[-1] = 900
    assert chooser.choose(10.0, sizes)[-1]


def test_one_who_hovers_at_the_edge_of_the_view_makes_no_other_flicker():
    chooser, changes, was = Chooser(20), 0, False
    chooser.budget.expect(2)
    chooser.budget.allowance = 1
    for frame in range(120):
        sizes = np.array([600.0 * (frame // 3 % 2), 300.0, *[0.0] * 18])
        full = chooser.choose(frame / 30, sizes)[1]
        changes, was = changes + (full != was), full
    assert changes <= 4


def test_the_small_are_simple_unless_the_company_is():
    assert Chooser(10).choose(0.0, np.array([60.0] * 9 + [300.0])).tolist() == [False] * 9 + [True]
    assert Chooser(5).choose(0.0, np.full(5, 60.0)).all()


def test_the_allowance_settles_where_frames_are_quick_enough():
    for base, each in ((0.020, 0.001), (0.010, 0.004), (0.004, 0.0003), (0.050, 0.002)):
        budget, now, allowances = Budget(60), 0.0, []
        while now < 60:
            now += max(base + each * budget.allowance, 1 / 60)
            budget.frame(now, budget.allowance)
            allowances += [budget.allowance] * (now > 30)
        (settled,) = set(allowances)
        assert settled == 2 or base + each * settled < 1 / 30
        assert settled == 60 or base + each * settled > 1 / 56


def test_a_cut_to_a_few_of_a_crowd_shows_them_in_full_at_once():
    chooser = Chooser(100)
    assert chooser.choose(0.0, np.full(100, 200.0)).sum() < 6
    assert chooser.choose(0.1, np.array([0.0] * 90 + [600.0] * 10))[90:].all()
    assert chooser.choose(0.2, np.full(100, 200.0)).sum() < 6
