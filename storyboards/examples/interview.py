"""The Interview: an interviewer unnerves an applicant, and three evaluators hold up their scores."""

from typing import Any

from .example import Demonstration, Example, Placed


def _look(sex: float, age: int, height: float, skin: str, hair: str, hair_color: str, **rest: Any) -> dict[str, Any]:
    plain = {"hat": "NONE", "beard": False, "moustache": False, "glasses": False, "apron": False, "bottom": "TROUSERS"}
    return plain | dict(sex=sex, age=age, height=height, skin_color=skin, hair=hair, hair_color=hair_color, **rest)


_STOOLS = ((-3.1, 0.55, 0.0), (-2.25, 0.9, 0.0), (-1.4, 1.2, 0.0))
_FURNITURE = (
    Placed("Rug", (0.6, -1.1, 0.0), 0, "rug"),
    Placed("Desk", (1.15, -1.2, 0.0), -60, "desk"),
    Placed("Desk Chair", (1.97, -0.72, 0.0), -60, "chair"),
    Placed("Chair", (-0.55, -1.35, 0.0), 60, "chair"),
    Placed("Bell", (1.55, -1.5, 0.75), 0, "bell"),
    Placed("Notebook", (1.33, -1.1, 0.75), -60, "notebook"),
    *(Placed(f"Stool {number}", at, 20, "stool") for number, at in enumerate(_STOOLS, start=1)),
    Placed("Door", (0.2, 3.0, 0.0), 0, "door"),
    Placed("Window", (2.3, 3.0, 0.9), 0, "window"),
    Placed("Bookcase", (-2.2, 2.75, 0.0), 0, "bookcase"),
    Placed("Plant", (3.3, 2.0, 0.0), 0, "plant"),
)

_CAST = (
    Placed(
        "Interviewer",
        (1.97, -0.72, 0.0),
        -60,
        look=_look(
            0,
            56,
            1.72,
            "#d9a988",
            "BUN",
            "#9a958f",
            top="SUIT",
            top_color="#6b2233",
            bottom_color="#6b2233",
            glasses=True,
            european=1,
            african=0,
            asian=0,
        ),
    ),
    Placed(
        "Applicant",
        (0.2, 2.2, 0.0),
        look=_look(
            1,
            26,
            1.78,
            "#8a5a3e",
            "CROP",
            "#17120f",
            top="SUIT",
            top_color="#2f4a78",
            bottom_color="#2f4a78",
            accent_color="#d9a521",
            african=1,
            european=0,
            asian=0,
        ),
    ),
    Placed(
        "Evaluator 1",
        _STOOLS[0],
        20,
        look=_look(
            1,
            62,
            1.75,
            "#dcae90",
            "RECEDING",
            "#bdb9b3",
            top="WAISTCOAT",
            top_color="#5a4a35",
            moustache=True,
            european=1,
            african=0,
            asian=0,
        ),
    ),
    Placed(
        "Evaluator 2",
        _STOOLS[1],
        20,
        look=_look(
            0, 34, 1.68, "#d8b08c", "BOB", "#15110f", top="SWEATER", top_color="#2f7a6b", asian=1, european=0, african=0
        ),
    ),
    Placed(
        "Evaluator 3",
        _STOOLS[2],
        20,
        look=_look(1, 41, 1.76, "#b07e58", "CURLY", "#2a1c14", top="SHIRT", top_color="#c9772e", beard=True),
    ),
)

_DEMONSTRATION = Demonstration(
    seconds=32,
    walker="applicant",
    march=((1.0, 0, 0), (3.0, 100, 0), (1.0, 0, 0)),
    messages=(
        (0.2, "interviewer/look/applicant"),
        *((0.5 + 0.3 * n, f"evaluator_{n}/look/applicant") for n in (1, 2, 3)),
        (1.6, "interviewer/line"),
        (1.7, "interviewer/gesture/point"),
        (4.5, "applicant/look/interviewer"),
        (5.0, "applicant/emotion/happy"),
        (5.2, "applicant/line"),
        (5.4, "applicant/gesture/wave"),
        (8.3, "interviewer/line"),
        (8.4, "interviewer/emotion/cunning"),
        (9.0, "applicant/sit/chair"),
        (9.6, "interviewer/gesture/invite"),
        (13.2, "interviewer/line"),
        (16.2, "applicant/gesture/think"),
        (16.4, "applicant/line"),
        (19.4, "interviewer/gesture/write"),
        (19.5, "interviewer/line"),
        (21.6, "interviewer/release"),
        (21.8, "evaluator_1/cards", 12),
        (22.1, "evaluator_2/cards", 7),
        (22.4, "evaluator_3/cards", 31),
        (22.5, "applicant/look/audience"),
        (23.6, "applicant/emotion/fear"),
        (24.3, "applicant/look/interviewer"),
        (24.4, "applicant/line"),
        (24.5, "applicant/gesture/shrug"),
        (26.6, "interviewer/line"),
        (26.7, "interviewer/emotion/happy"),
        (27.2, "interviewer/gesture/ring_bell"),
        (28.8, "applicant/emotion/melancholy"),
        (28.9, "applicant/gesture/despair"),
        (29.2, "evaluator_2/emotion/happy"),
    ),
)

EXAMPLE = Example("interview", "The Interview", _FURNITURE, _CAST, _DEMONSTRATION)
