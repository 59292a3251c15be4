"""Faces that gestures share. They add to whatever emotion the actor is showing."""

from ..intent import Face

SMILE: Face = {"mouthSmile": 0.8, "cheekSquint": 0.35, "browOuterUp": 0.2}
BEAM: Face = {"mouthSmile": 0.95, "cheekSquint": 0.6, "jawOpen": 0.28, "mouthUpperUp": 0.5, "browOuterUp": 0.4}
LAUGH: Face = {"mouthSmile": 1.0, "cheekSquint": 0.9, "jawOpen": 0.75, "eyeBlink": 0.5, "mouthUpperUp": 0.7}
SMIRK: Face = {"mouthSmileLeft": 0.9, "mouthDimpleLeft": 0.5, "eyeSquint": 0.6, "browOuterUpLeft": 0.8}
KEEN: Face = {"browInnerUp": 0.45, "browOuterUp": 0.55, "eyeWide": 0.25}
STERN: Face = {"browDown": 0.75, "mouthPress": 0.5, "mouthFrown": 0.3}
GLARE: Face = {"browDown": 1.0, "noseSneer": 0.45, "mouthPress": 0.6, "mouthFrown": 0.6, "eyeSquint": 0.4}
ROAR: Face = {"browDown": 0.9, "noseSneer": 0.5, "jawOpen": 0.65, "mouthUpperUp": 0.4, "mouthLowerDown": 0.4}
SORROW: Face = {"browInnerUp": 1.0, "mouthFrown": 0.9, "mouthShrugLower": 0.4, "eyeBlink": 0.35}
ANGUISH: Face = {"browInnerUp": 1.0, "browDown": 0.4, "mouthFrown": 1.0, "mouthStretch": 0.6, "jawOpen": 0.3}
GASP: Face = {"browInnerUp": 0.9, "browOuterUp": 1.0, "eyeWide": 1.0, "jawOpen": 0.5, "mouthFunnel": 0.25}
TERROR: Face = {"browInnerUp": 1.0, "eyeWide": 1.0, "mouthStretch": 0.9, "jawOpen": 0.25, "mouthFrown": 0.4}
DOUBT: Face = {"browInnerUp": 0.8, "browOuterUp": 0.8, "mouthFrown": 0.7, "mouthShrugLower": 0.7}
PUZZLED: Face = {"browDownLeft": 0.8, "browOuterUpRight": 0.8, "mouthLeft": 0.4, "mouthPress": 0.4}
WINCE: Face = {"eyeBlink": 0.9, "browDown": 0.8, "noseSneer": 0.6, "mouthStretch": 0.7, "cheekSquint": 0.7}
SHUT: Face = {"eyeBlink": 1.0}
DOWN: Face = {"eyeLookDown": 0.6}
LOOK_LEFT: Face = {"eyeLookOutLeft": 0.9, "eyeLookInRight": 0.9}
LOOK_RIGHT: Face = {"eyeLookInLeft": 0.9, "eyeLookOutRight": 0.9}
