from dataclasses import replace

import pytest
from browsing import chromium
from serving import BUNDLE, serving
from virtual_theater.animations.gestures import library
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.bundle import Role
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece
from virtual_theater.storyboards.scripts.fountain import parse

SCRIPT = """
ANN
[[gesture salute]] [[sit chair]] <b>First</b> of all. [[note for Ann: <i>slower</i>]]

MRS. HALE
Second.

They wait. [[Guest: cards 12]]

ANN
Third.
"""
PLAY = replace(
    BUNDLE,
    title="<u>Two Hander</u>",
    roles=(*BUNDLE.roles, Role("guest", "<s>Guest</s>", REFERENCE, (3.0, 2.0, 0.0))),
    plan=GroundPlan(pieces=(*BUNDLE.plan.pieces, Piece("chair", "seat", (-2.0, 1.0, 0.0), size=(0.46, 0.46, 0.46)))),
    gestures={"my_hail": library.solve("raise_hand", REFERENCE)},
    score=score(parse(SCRIPT)),
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as phones:
        yield phones


@pytest.fixture
def phones(browser):
    yield browser
    browser.hang_up()


@pytest.fixture
def host(tmp_path):
    """Starts a server for the play."""
    return lambda *options: serving(tmp_path, *options, bundle=PLAY)


@pytest.fixture
def server(host):
    with host() as running:
        yield running
