"""Which of the modelled parts a look wears. Skin is a part too: what clothes cover is never there."""

from .looks import WHOLE_COSTUMES, Look

_UNTUCKED = ("SUIT", "SWEATER")
_BARE_ARMS = {"DRESS": "arms", "ROBE": "forearms"}
_BARE_LEGS = {"skirt": "legs", "dress": "legs", "long_skirt": "ankles"}


def face_parts(look: Look) -> tuple[str, ...]:
    if look["detail"] == "MARKER":
        return ("marker head",)
    head = "head with bare throat" if look["top"] == "DRESS" else "head"
    return _at_level(look, [head, "features", *(name for name in ("beard", "moustache") if look[name])])


def body_parts(look: Look) -> tuple[str, ...]:
    if look["detail"] == "MARKER":
        return ("marker",)
    return _at_level(look, [*_costume(look), *_headwear(look)])


def _costume(look: Look) -> list[str]:
    top = look["top"].lower()
    bottom = {"dress": "dress", "robe": "long_skirt"}.get(top, look["bottom"].lower())
    covered = " covered" if look["top"] in _UNTUCKED else ""
    parts = [top, _BARE_ARMS.get(look["top"], "hands"), look["shoes"].lower()]
    parts.append(f"{top} skirt" if look["top"] in WHOLE_COSTUMES else bottom + covered)
    if top == "shirt":
        parts.append("belt")
    if bottom in _BARE_LEGS:
        booted = look["shoes"] == "BOOTS"
        parts.append("socks" if booted and bottom == "long_skirt" else _BARE_LEGS[bottom])
        parts += ["boot shafts"] * (booted and bottom != "long_skirt")
    elif look["shoes"] != "BOOTS":
        parts.append("insteps" if look["shoes"] == "FLATS" else "socks")
    if look["apron"]:
        parts += [f"apron on {top}", f"apron over {bottom}{covered}"]
    return parts


def _headwear(look: Look) -> list[str]:
    hat = [] if look["hat"] == "NONE" else [look["hat"].lower()]
    hair = [] if look["hair"] == "BALD" else [look["hair"].lower() + " under a hat" * len(hat)]
    return [*hair, *hat, *["glasses"] * look["glasses"]]


def _at_level(look: Look, parts: list[str]) -> tuple[str, ...]:
    return tuple(f"simple {part}" if look["detail"] == "SIMPLE" else part for part in parts)
