"""Which of the modelled parts a look wears."""

from .looks import Look


def face_parts(look: Look) -> tuple[str, ...]:
    return ("head",)


def body_parts(look: Look) -> tuple[str, ...]:
    return ("body",)
