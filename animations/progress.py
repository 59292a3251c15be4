"""Long work as a generator, which yields the share that is done and returns its result."""

from collections.abc import Generator
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def finished(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value


def between(start: float, end: float, work: Work[T]) -> Work[T]:
    """As one stretch of a longer piece of work."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as done:
                return done.value
            yield start + (end - start) * share
