"""The JSON messages of pages, programs and Blenders."""

import json
from typing import Any

Message = dict[str, Any]
_DECODER = json.JSONDecoder(parse_int=lambda digits: int(digits[:18]), parse_constant=lambda _: None)
_ENCODER = json.JSONEncoder(separators=(",", ":"))


def encoded(message: Message) -> str:
    return _ENCODER.encode(message)


def parsed(text: str | bytes) -> Message:
    try:
        text = text if isinstance(text, str) else text.decode()
        message = _DECODER.decode(text)
        # An escape can carry half a character, or a null one, and neither Blender nor OSC can.
        if "\\u" in text and b"\\u0000" in json.dumps(message, ensure_ascii=False).encode():
            return {}
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
