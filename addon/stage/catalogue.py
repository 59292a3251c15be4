"""What the director can add to the stage. Files store these names, so none may change."""

from typing import NamedTuple

Size = tuple[float, float, float]


class Model(NamedTuple):
    group: str
    kind: str  # what it is to the actors; see `PieceSettings.kind`
    size: Size  # width, depth, height
    about: str
    cushion: float = 0.0  # a seat's height, as a share of the whole
    fixed: bool = False


MODELS = {
    "desk": Model("Furniture", "OBSTACLE", (1.5, 0.75, 0.75), "A pedestal desk; its drawers are at the back"),
    "table": Model("Furniture", "OBSTACLE", (1.4, 0.8, 0.75), "A dining or kitchen table"),
    "round_table": Model("Furniture", "OBSTACLE", (0.9, 0.9, 0.75), "A pub or restaurant table"),
    "coffee_table": Model("Furniture", "OBSTACLE", (1.0, 0.55, 0.42), "A low table"),
    "bar": Model("Furniture", "OBSTACLE", (3.0, 0.65, 1.08), "A pub counter with taps and a foot rail"),
    "bookcase": Model("Furniture", "OBSTACLE", (1.1, 0.34, 2.0), "Shelves of books"),
    "bottle_shelves": Model("Furniture", "OBSTACLE", (2.2, 0.4, 2.1), "The shelves behind a bar"),
    "lamp": Model("Furniture", "OBSTACLE", (0.46, 0.46, 1.65), "A standard lamp"),
    "plant": Model("Furniture", "OBSTACLE", (0.7, 0.7, 1.35), "A plant in a pot"),
    "stove": Model("Furniture", "OBSTACLE", (0.9, 0.6, 0.9), "An iron kitchen stove"),
    "sink": Model("Furniture", "OBSTACLE", (0.9, 0.55, 1.0), "A kitchen sink on a cabinet"),
    "cupboard": Model("Furniture", "OBSTACLE", (1.0, 0.45, 1.9), "A tall cupboard"),
    "fireplace": Model("Furniture", "OBSTACLE", (1.3, 0.4, 1.15), "A fireplace with a mantelpiece"),
    "piano": Model("Furniture", "OBSTACLE", (1.4, 0.6, 1.2), "An upright piano"),
    "chair": Model("Seats", "SEAT", (0.46, 0.46, 0.92), "An upright chair", 0.5),
    "armchair": Model("Seats", "SEAT", (0.92, 0.8, 0.9), "An easy chair", 0.5),
    "sofa": Model("Seats", "SEAT", (2.1, 0.8, 0.9), "A sofa, with a place for each cushion", 0.5),
    "bench": Model("Seats", "SEAT", (1.8, 0.4, 0.46), "A plain bench", 1.0),
    "stool": Model("Seats", "SEAT", (0.38, 0.38, 0.46), "A low stool", 1.0),
    "bar_stool": Model("Seats", "SEAT", (0.4, 0.4, 0.72), "A high stool", 1.0),
    "bed": Model("Seats", "SEAT", (2.05, 1.1, 1.0), "A bed, with places to sit along its front", 0.5),
    "flat": Model("Scenery", "OBSTACLE", (2.4, 0.1, 3.0), "A piece of wall, see-through from behind"),
    "door": Model("Scenery", "ENTRANCE", (1.2, 0.16, 2.25), "A door that stands alone or fits into a wall"),
    "window": Model("Scenery", "OBSTACLE", (1.3, 0.14, 2.5), "A window that stands alone or fits into a wall"),
    "platform": Model("Scenery", "PLATFORM", (2.4, 1.6, 0.54), "A rostrum with steps up its front"),
    "tree": Model("Scenery", "OBSTACLE", (1.5, 1.1, 3.3), "A tree for a garden or a wood"),
    "rug": Model("Scenery", "NONE", (3.4, 2.3, 0.008), "A patterned rug"),
    "picture": Model("Scenery", "NONE", (1.0, 0.05, 0.72), "A framed landscape to hang on a wall"),
    "box": Model("Scenery", "OBSTACLE", (0.8, 0.6, 0.6), "A box that bears its name and stands in for anything"),
    "mark": Model("Scenery", "MARK", (0.24, 0.24, 0.011), "A spot that actors can be sent to"),
    "television": Model("Props", "PROP", (0.8, 0.45, 1.25), "A television on a stand", fixed=True),
    "jukebox": Model("Props", "PROP", (0.82, 0.55, 1.5), "A jukebox", fixed=True),
    "glass": Model("Props", "PROP", (0.075, 0.075, 0.14), "A glass of ale"),
    "bottle": Model("Props", "PROP", (0.075, 0.075, 0.3), "A wine bottle"),
    "plate": Model("Props", "PROP", (0.25, 0.25, 0.022), "A dinner plate"),
    "bell": Model("Props", "PROP", (0.075, 0.075, 0.15), "A hand bell"),
    "notebook": Model("Props", "PROP", (0.15, 0.21, 0.02), "A notebook"),
    "letter": Model("Props", "PROP", (0.22, 0.12, 0.008), "A sealed envelope"),
    "score_card": Model("Props", "PROP", (0.2, 0.004, 0.28), "A card that shows the last digit in its name"),
}
VIEWS = {
    "HOUSE": ("House", "The whole stage, from the middle of the house"),
    "CLOSE_UP": ("Close-up", "Whoever speaks, from the audience's side"),
    "PLAN": ("Plan", "Straight down, with the audience at the foot"),
    "SEAT": ("Seat", "What a spectator sees from any row and seat"),
    "EYES": ("Eyes", "What an actor sees, their own body included"),
}
MAX_SIZE = 50.0
SEAT_DEPTH = 0.5  # of a sofa or bed, the part that is sat on
ARM = 0.17  # the width of a sofa's arm
CASING = 0.1  # the frame round a door or window
SILL = 0.36  # a window's sill, as a share of its height
LEAF = "theater_leaf"  # marks the part of a door that swings
WALL = "theater_wall"  # on each of the venue's own walls: its length
FULL = "theater_full"  # on a light: its channel's power at 100%, in watts
TREAD = 0.3


def places(width: float) -> int:
    return max(1, int(width / 0.56))


def steps(size: Size) -> list[tuple[float, float, Size]]:
    """The x, y and size of each step before a platform, from the highest down."""
    width, depth, height = size
    risers = max(1, round(height / 0.18))
    return [
        (0.0, -depth / 2 - TREAD * (n - 0.5), (min(width, 1.4), TREAD, height * (1 - n / risers)))
        for n in range(1, risers)
    ]
