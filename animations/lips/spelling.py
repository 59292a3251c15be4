"""A word's sounds, guessed from its letters. Lips show so little of a sound that a guess will do."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Sound(NamedTuple):
    kind: str  # how it is heard: open, close, glide, nasal, hiss, breath or stop
    mouth: str  # how it is seen: one of face.MOUTHS
    length: float  # against an ordinary vowel's


_LETTERS = {
    Sound("open", "ah", 1.0): "a u",
    Sound("open", "ah", 1.6): "igh uy",
    Sound("open", "eh", 0.9): "e",
    Sound("open", "eh", 1.4): "ai ay ei ey",
    Sound("open", "eh", 1.1): "er ir ur",
    Sound("open", "oh", 1.0): "o",
    Sound("open", "oh", 1.4): "ou ow oa au aw oi oy or eau",
    Sound("open", "ah", 1.4): "ar",
    Sound("close", "ee", 0.8): "i y",
    Sound("close", "ee", 1.2): "ee ea ie",
    Sound("close", "oo", 1.1): "oo ew ue ui",
    Sound("glide", "oo", 0.7): "w wh r rr wr",
    Sound("glide", "eh", 0.7): "l ll",
    Sound("nasal", "mm", 0.8): "m mm",
    Sound("nasal", "ss", 0.7): "n nn ng kn",
    Sound("hiss", "ss", 1.0): "s ss z zz ç",
    Sound("hiss", "oo", 1.2): "sh ch tch j dg",
    Sound("breath", "ff", 0.9): "f ff ph v",
    Sound("breath", "ss", 0.7): "th",
    Sound("breath", "eh", 0.6): "h",
    Sound("stop", "mm", 0.8): "p pp b bb",
    Sound("stop", "ss", 0.8): "t tt d dd k ck c cc g gg q",
}
_SOUNDS = {letters: sound for sound, spellings in _LETTERS.items() for letters in spellings.split()}
_NEXT = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_RESPELLED = [
    (re.compile(pattern), spoken)
    for pattern, spoken in {
        r"^mr$": "mister",
        r"^mrs$": "misiz",
        r"^dr$": "dokter",
        r"^i(?=(m|ll|d|ve)?$)": "igh",
        r"^(you|who|two|to|do)$": lambda word: {"y": "yoo", "w": "hoo"}.get(word[0][0], word[0][0] + "oo"),
        r"^(?:([^aeiou]+)|e)ye?$": r"\1igh",
        r"^(m|h|w|b|sh)e$": r"\1ee",
        r"^(any)?one$": r"\1wun",
        r"(?<=ou)l(?=d)|(?<=[ao]u)gh|(?<=m)b$|(?<=a)l(?=k)": "",
        r"[ts]+ion": "shn",
        r"c(?=[eiy])": "s",
        r"x": "ks",
        r"qu": "kw",
        r"(?<![aeiou])i(?=[^aeiour]e[sd]?$)": "igh",
        r"(?<![aeiou])a(?=[^aeiour]e[sd]?$)": "ay",
        r"([aeiouy].*[^aeioutd])ed$": r"\1d",
        r"([aeiouy].*[^aeiousz])e(s?)$|([aeiouy].*[sz])e$": r"\1\2\3",
    }.items()
]
_ALPHABETS = ("CYRILLIC", "GREEK", "ARMENIAN", "GEORGIAN", "LATIN")
_DIGITS = ("zeero", "wun", "too", "three", "for", "fighv", "siks", "sevn", "ayt", "nighn")
_SYLLABLES = ("ma", "shi", "to", "li", "ba", "koo", "ne", "da")


@lru_cache(maxsize=4096)
def sounds_of(word: str) -> tuple[Sound, ...]:
    """None for a dash that stands alone."""
    sounds = []
    for part in re.split(r"[-\u2013\u2014/]", unicodedata.normalize("NFKD", word.casefold())):
        letters = "".join(map(_in_latin, part))
        for pattern, spoken in _RESPELLED:
            letters = pattern.sub(spoken, letters)  # type: ignore[call-overload]
        sounds += [_SOUNDS[found] for found in _NEXT.findall(letters)]
    return tuple(sounds)


def _in_latin(letter: str) -> str:
    """Unicode names most letters by their sound, as in CYRILLIC SMALL LETTER EM and HIRAGANA LETTER KA."""
    if letter.isdecimal():
        return _DIGITS[int(letter)]
    if letter.isascii() or not letter.isalpha():
        return letter if letter.isalpha() else ""
    name = unicodedata.name(letter, "CJK")
    if name.startswith("CJK"):
        return _SYLLABLES[ord(letter) % len(_SYLLABLES)]
    called = name.split()[-1].lower()
    if name.startswith(_ALPHABETS):
        return "" if called == "sign" else called[-1] if len(called) == 2 and called[0] in "ey" else called[0]
    return called[:2]
