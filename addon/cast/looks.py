"""What a look is made of. The names and the order of choices are stored in users' files: only append."""

from typing import Any

Look = dict[str, Any]
Color = tuple[float, ...]

AGES = (18, 90)
HEIGHTS = (1.4, 2.1)
ANCESTRIES = ("african", "asian", "european")

# Each runs from -1 to 1: its label, and what its two ends mean.
SLIDERS: dict[str, dict[str, tuple[str, str]]] = {
    "Build": {
        "weight": ("Weight", "thin to stout"),
        "muscle": ("Muscle", "slight to muscular"),
    },
    "Proportions": {
        "shoulders": ("Shoulders", "narrow to broad shoulders"),
        "chest": ("Chest", "a flat to a full chest"),
        "belly": ("Belly", "a flat to a round belly"),
        "hips": ("Hips", "narrow to wide hips"),
        "torso_length": ("Torso Length", "a short to a long torso"),
        "neck_length": ("Neck Length", "a short to a long neck"),
        "neck_thickness": ("Neck Thickness", "a thin to a thick neck"),
        "arm_length": ("Arm Length", "short to long arms"),
        "hand_size": ("Hand Size", "small to large hands"),
        "leg_length": ("Leg Length", "short to long legs"),
    },
    "Head": {
        "head_size": ("Size", "a small to a large head"),
        "head_width": ("Width", "a narrow to a wide head"),
        "head_length": ("Length", "a short to a long face"),
        "head_shape": ("Shape", "an oval to a square face"),
        "forehead": ("Forehead", "a sloping to an upright forehead"),
        "cheeks": ("Cheeks", "hollow to plump cheeks"),
        "cheekbones": ("Cheekbones", "flat to high cheekbones"),
    },
    "Eyes": {
        "eye_size": ("Size", "small to large eyes"),
        "eye_opening": ("Opening", "narrow to wide-open eyes"),
        "eye_spacing": ("Spacing", "close-set to wide-set eyes"),
        "eye_tilt": ("Tilt", "drooping to rising outer corners"),
        "eye_bags": ("Bags", "smooth to baggy lower lids"),
        "brow_height": ("Brow Height", "low to high eyebrows"),
        "brow_thickness": ("Brow Thickness", "fine to bushy eyebrows"),
    },
    "Ears": {
        "ear_size": ("Size", "small to large ears"),
        "ear_angle": ("Angle", "flat to jutting ears"),
        "ear_lobes": ("Lobes", "short to long lobes"),
        "ear_tips": ("Tips", "round to pointed ears"),
    },
    "Nose": {
        "nose_size": ("Size", "a small to a large nose"),
        "nose_width": ("Width", "a narrow to a broad nose"),
        "nose_bridge": ("Bridge", "a scooped to an arched bridge"),
        "nose_tip": ("Tip", "a drooping to an upturned tip"),
        "nostrils": ("Nostrils", "pinched to flared nostrils"),
    },
    "Mouth": {
        "mouth_width": ("Width", "a small to a wide mouth"),
        "lip_fullness": ("Lips", "thin to full lips"),
        "mouth_height": ("Position", "a low to a high mouth"),
        "mouth_corners": ("Corners", "corners turned down to corners turned up"),
    },
    "Chin": {
        "chin_width": ("Width", "a pointed to a broad chin"),
        "chin_length": ("Length", "a short to a long chin"),
        "chin_jut": ("Jut", "a receding to a jutting chin"),
        "jaw": ("Jaw", "a soft to an angular jaw"),
        "jowls": ("Jowls", "a taut to a double chin"),
    },
}
FACE_GROUPS = ("Head", "Eyes", "Ears", "Nose", "Mouth", "Chin")

CHOICES: dict[str, dict[str, str]] = {
    "top": {
        "SUIT": "A jacket over a shirt, with collar and tie",
        "SHIRT": "A buttoned shirt, tucked in",
        "SWEATER": "A sweater with a round neck",
        "DRESS": "A belted dress with short sleeves",
        "ROBE": "A robe to the ankles, with wide sleeves and a sash",
        "WAISTCOAT": "A waistcoat over a shirt, with a bow tie",
    },
    "bottom": {
        "TROUSERS": "Long trousers",
        "SKIRT": "A skirt to the knee",
        "LONG_SKIRT": "A full skirt to the ankles",
    },
    "shoes": {
        "SHOES": "Laced shoes",
        "FLATS": "Low-cut shoes",
        "BOOTS": "Boots",
    },
    "hair": {
        "BALD": "No hair",
        "CROP": "Cut short all over",
        "SIDE_PART": "Short, with a parting",
        "SWEPT": "Short, combed up and back",
        "RECEDING": "Bald on top",
        "CURLY": "A full head of curls",
        "BOB": "To the chin, with a fringe",
        "LONG": "Loose, past the shoulders",
        "PONYTAIL": "Tied back",
        "BUN": "Pinned up",
    },
    "hat": {
        "NONE": "Bareheaded",
        "FEDORA": "A soft hat with a dented crown",
        "BOWLER": "A round, hard hat",
        "TOP_HAT": "A tall hat",
    },
    "detail": {
        "FULL": "About 10,000 faces, for the play's own cast",
        "SIMPLE": "About 1,500 faces, for crowds and slow computers",
        "MARKER": "A playing piece that shows only where the actor is and which way it faces",
    },
}
WHOLE_COSTUMES = ("DRESS", "ROBE")  # these need no trousers or skirt

COLORS = {
    "skin_color": ("Skin", "#d9a583"),
    "eye_color": ("Eyes", "#5a3a22"),
    "hair_color": ("Hair", "#4a3222"),
    "lipstick_color": ("Lipstick", "#b0283a"),
    "eye_shadow_color": ("Eye Shadow", "#6b4a5e"),
    "top_color": ("Top", "#3f5f8a"),
    "bottom_color": ("Trousers or Skirt", "#4a4d55"),
    "shirt_color": ("Shirt under a Jacket or Waistcoat", "#f4f2ec"),
    "accent_color": ("Tie, Belt, Sash or Hatband", "#a3303a"),
    "apron_color": ("Apron", "#eee8da"),
    "shoe_color": ("Shoes", "#3a2a22"),
    "hat_color": ("Hat", "#55504a"),
}
COSTUME = ("top", "bottom", "shoes", "hat", "apron")
COSTUME += tuple(f"{name}_color" for name in ("top", "bottom", "shirt", "accent", "apron", "shoe", "hat"))

# What animations.face offers. That module needs numpy, which is too slow to load while Blender starts.
EMOTIONS = ("neutral", "happy", "angry", "fear", "melancholy", "surprise", "disgust", "teasing", "cunning")
MOUTHS = {
    "rest": "Lips at Rest",
    "ah": "Ah, as in Father",
    "eh": "Eh, as in Bed",
    "ee": "Ee, as in See",
    "oh": "Oh, as in Go",
    "oo": "Oo, as in Moon",
    "mm": "M, B or P",
    "ff": "F or V",
    "ss": "S, T or D",
}


def linear(code: str) -> Color:
    """Blender's linear colour for `#rrggbb`."""
    levels = (level / 255 for level in bytes.fromhex(code.removeprefix("#")))
    return tuple(level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)


def mix(start: Color, end: Color, share: float) -> Color:
    return tuple(a + (b - a) * share for a, b in zip(start, end))
