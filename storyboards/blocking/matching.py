"""Finds which beat of a revised script each earlier beat has become."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from .model import Beat

_REACH = 60  # how many unmatched beats on each side are compared with a reworded one

Pairs = dict[int, int]


def words_of(beat: Beat) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", beat.text.casefold().replace("\u2019", "").replace("'", "")))


def renames(old: Sequence[Beat], new: Sequence[Beat]) -> dict[str, str]:
    """The roles that are gone, each with the role that now has a third or more of its lines."""
    speaking = {role for beat in new for role in beat.roles}
    lines = {(role, words_of(beat)) for beat in old for role in beat.roles if role not in speaking}
    gone = Counter(role for role, _ in lines)
    if not gone:
        return {}
    pairs = _unique([words_of(beat) for beat in old], [words_of(beat) for beat in new])
    votes = Counter(pair for a, b in pairs.items() for pair in zip(old[a].roles, new[b].roles) if pair[0] in gone)
    return {role: name for (role, name), count in reversed(votes.most_common()) if 3 * count >= gone[role]}


def match(old: Sequence[Beat], new: Sequence[Beat], renamed: dict[str, str]) -> Pairs:
    """Unchanged lines first, wherever they have moved; repeated ones by their neighbours; then reworded ones."""
    before = [(beat.kind, tuple(renamed.get(role, role) for role in beat.roles), words_of(beat)) for beat in old]
    after = [(beat.kind, beat.roles, words_of(beat)) for beat in new]
    # The two ends count as matched, so that the first and last lines have neighbours too.
    pairs = {-1: -1, len(old): len(new)} | _unique(before, after)
    taken = set(pairs.values())
    for step, order in ((1, range(len(old))), (-1, range(len(old) - 1, -1, -1))):
        for a in order:
            b = pairs.get(a - step, -9) + step
            if a not in pairs and 0 <= b < len(new) and b not in taken and before[a] == after[b]:
                pairs[a] = b
                taken.add(b)
    for _, a, b in sorted(_likenesses(before, after, pairs), reverse=True):
        if a not in pairs and b not in taken:
            pairs[a] = b
            taken.add(b)
    del pairs[-1], pairs[len(old)]
    return pairs


def _unique(before: Sequence[Hashable], after: Sequence[Hashable]) -> Pairs:
    counts, places = Counter(before), defaultdict(list)
    for b, key in enumerate(after):
        places[key].append(b)
    return {a: places[key][0] for a, key in enumerate(before) if counts[key] == 1 and len(places[key]) == 1}


Key = tuple[str, tuple[str, ...], tuple[str, ...]]


def _likenesses(before: Sequence[Key], after: Sequence[Key], pairs: Pairs) -> Iterator[tuple[float, int, int]]:
    taken = set(pairs.values())
    lost, free = [a for a in range(len(before)) if a not in pairs], [b for b in range(len(after)) if b not in taken]
    old_gaps, new_gaps = _gaps(len(before), pairs), _gaps(len(after), {b: b for b in taken})
    bags = {b: set(after[b][2]) for b in free}
    for rank, a in enumerate(lost):
        kind, roles, words = before[a]
        bag, middle = set(words), rank * len(free) // len(lost)
        for b in free[max(middle - _REACH, 0) : middle + _REACH]:
            if after[b][0] != kind:
                continue
            neighbours = sum(one == other for one, other in zip(old_gaps[a], new_gaps[b]))
            shared = 2 * len(bag & bags[b]) / max(len(bag) + len(bags[b]), 1) if bag or bags[b] else 1.0
            same = after[b][1] == roles
            # A line that is rewritten whole is known only by its speaker and its place.
            in_place = neighbours == 2 and (pairs.get(a - 1) == b - 1 or pairs.get(a + 1) == b + 1)
            least = (0.55, 0.3, 0.0 if in_place else 0.2)[neighbours] if same else 0.8
            if shared >= least and (neighbours or len(bag) > 3):
                yield shared + 0.2 * neighbours + 0.3 * same - 1e-4 * abs(a - b), a, b


def _gaps(count: int, pairs: Pairs) -> list[tuple[int, int]]:
    """For each beat, where the nearest matched beats before and after it are in the new script."""
    earlier, later = [-1], [pairs[count]]
    for index in range(count - 1):
        earlier.append(pairs.get(index, earlier[-1]))
        later.append(pairs.get(count - 1 - index, later[-1]))
    return list(zip(earlier, later[::-1]))


def same_word(old: Beat, new: Beat, word: int) -> int:
    """Where a cue that fell after so many words of the old line falls in the new."""
    before, after = old.text.split(), new.text.split()
    if word == 0 or word >= len(before):
        return word and len(after)
    for _, start, stop, new_start, new_stop in SequenceMatcher(None, before, after, False).get_opcodes():
        if start <= word < stop:
            word = new_start + (word - start) * (new_stop - new_start) // (stop - start)
            break
    return min(max(word, 1), len(after))
