"""What Blender's menus list. It stands apart from the dataclasses that use it, which would slow Blender's start."""

from .commands import VERBS

# The rows of Spark's table 15-1: a title and what it does.
FUNCTIONS = {
    "emphasis_word": ("Stress", "Stress this word: a nod, and often a beat of the hand"),
    "emphasis_phrase": ("Key Phrase", "Bring out the phrase that starts here: the eyebrows rise"),
    "ground_request": ("Check", "See that they follow: a glance at the one spoken to, who nods"),
    "turn_take": ("Take Turn", "Start to speak: a glance away"),
    "turn_give": ("Give Turn", "Hand over: a look at the one spoken to"),
    "topic_shift": ("New Topic", "Change the subject: the posture shifts"),
    "reference_textual": ("Recall", "Take up another's word: a glance at whoever said it last"),
    "reference_visual": ("Refer To", "Mention something in sight: a glance at it, and the first time a pointing hand"),
    "contrast": ("Contrast", "Set one thing against another: one hand, then the other"),
    "illustrate": ("Illustrate", "Show a size, a shape or a movement with the hands"),
}
FEATURES = {
    "big": "The hands move wide apart",
    "small": "The hands come close together",
    "tall": "A flat hand is held high",
    "low": "A flat hand is held low",
    "round": "The hands go round a ball",
    "flat": "The hands smooth a surface",
    "rising": "A hand goes up",
    "falling": "A hand comes down",
    "me": "A hand comes to the chest",
    "you": "An open hand is held out",
    "wave": "A small wave",
}

# When an effect happens: its title, and what that means.
PROP_MOMENTS = {
    "use": ("On Use", "To an actor who has picked the prop up"),
    "too_many": ("On Too Many", "To an actor who has used it more times than the limit"),
    "change": ("On Changing It", "To an actor who changes its state"),
    "enjoy": ("While Using It", "To an actor who watches it or listens to it"),
    "interrupted": ("When Interrupted", "To those using it when another changes it; repeated until it is changed back"),
    "restored": ("When It Is Back", "To those who were interrupted, before they resume"),
}
HOUSE_MOMENTS = {
    "company": ("Talking", "To an actor who talks with someone near"),
    "alone": ("No One Near", "To an actor who wants to talk, and is alone"),
    "shouted_at": ("Shouted At", "To an actor who has interrupted someone"),
}

VMC_PORT = 39539
TRACKED_PARTS = ("FACE", "HEAD", "ARMS", "LEGS")  # ARMS has the trunk and the fingers too
# What Learn offers, with each verb's meaning. Lengths and angles have no range that a control could be scaled to.
LEARNABLE = {name: verb for name, verb in VERBS.items() if name not in ("join", "hips", "move")}
ONE_WAY = ("across", "up_and_down")  # the names that give a fader one axis of a pad
