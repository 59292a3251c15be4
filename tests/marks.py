import pytest


def first_then_once(cases):
    """For `parametrize`: only the first case is repeated on a second Blender or numpy."""
    first, *others = cases
    return [first, *(pytest.param(case, marks=pytest.mark.once) for case in others)]
