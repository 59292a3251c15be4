"""Simulated performers for load tests, each with a connection of its own, as phones would have."""

import math
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

from . import Actor, TheaterError, connect
from .theater import Production

_GESTURES = ("wave", "shrug", "applaud", "nod")
_LINES = ("Rhubarb, rhubarb.", "Have you heard the news?", "After you.", "What a crowd there is tonight!")
_BUSINESS = (1.5, 4.5)  # seconds between two of a performer's triggers
_STROLL = (2.0, 5.0)  # and between two changes of course


def crowd(link: str, size: int = 100, seconds: float = 60.0, rate: float = 20.0, seed: int = 0) -> dict[str, float]:
    """Takes up to `size` free roles. Each sends its pad `rate` times a second. Returns how much they sent."""
    with ExitStack() as stack:
        actors: list[Actor] = []
        for number in range(size):
            theater = stack.enter_context(connect(link, f"Crowd {number + 1}"))
            if not actors:
                production = theater.production()
            try:
                actors.append(theater.actor())
            except TheaterError:
                if not actors:
                    raise
            if len(actors) <= number or len(actors) == len(production.roles):
                break
        stopping, began = Event(), time.monotonic()
        pool = stack.enter_context(ThreadPoolExecutor(len(actors)))
        stack.callback(stopping.set)
        parts = [
            pool.submit(_perform, actor, production, random.Random(f"{seed} {actor.name}"), seconds, rate, stopping)
            for actor in actors
        ]
        sent = sum((part.result() for part in parts), Counter[str]())
        counts = {kind: sent[kind] for kind in ("walk", "gesture", "emotion", "say", "refused")}
        return {"performers": len(actors), "seconds": round(time.monotonic() - began, 2), **counts}


def _perform(
    actor: Actor, production: Production, chance: random.Random, seconds: float, rate: float, stopping: Event
) -> Counter[str]:
    """Counts time in updates, so that one seed gives the same triggers however late they run."""
    sent, corners = Counter[str](), [complex(*corner) for corner in production.outline]
    middle, choices = sum(corners) / len(corners), {"gesture": _GESTURES, "emotion": production.emotions, "say": _LINES}
    began, business, turn = time.monotonic() + chance.random() / rate, chance.uniform(0, _BUSINESS[0]), 0.0
    pad = course = 0j
    for update in range(math.ceil(seconds * rate)):
        now = update / rate
        if stopping.wait(max(began + now - time.monotonic(), 0)):
            break
        if now >= turn:
            goal = middle + (chance.choice(corners) - middle) * chance.uniform(0.2, 0.8)
            way = goal - complex(*actor.seen().position[:2])
            course, turn = way / max(abs(way), 1.0) * chance.uniform(0.35, 0.7), now + chance.uniform(*_STROLL)
        pad += (course - pad) * (1 - 0.5 ** (5 / rate))  # as a thumb slides
        actor.walk(round(pad.real, 3), round(pad.imag, 3))
        sent["walk"] += 1
        if now >= business:
            verb, business = chance.choice(list(choices)), now + chance.uniform(*_BUSINESS)
            try:
                actor.do(verb, chance.choice(choices[verb]))
                sent[verb] += 1
            except TheaterError:
                sent["refused"] += 1
    return sent
