"""Frozen dataclasses as versionable bytes: JSON, with their arrays beside it. Nothing is ever unpickled."""

import dataclasses
import io
import json
import typing
import zipfile
from typing import Any, TypeVar

import numpy as np

from ..errors import TheaterError

FORMAT = 1
LARGEST_MB = 512
T = TypeVar("T")


def pack(value: object, squeeze: bool = True) -> bytes:
    """The same value always gives the same bytes, so callers can compare them."""
    arrays = io.BytesIO()

    def plain(item: Any) -> Any:
        if isinstance(item, np.ndarray):
            start = arrays.tell()
            arrays.write(item.astype("<f4").tobytes())
            return {"$array": start, "shape": item.shape}
        if isinstance(item, np.generic):
            return item.item()
        return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}

    document = json.dumps({"format": FORMAT, "value": value}, default=plain)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("document.json"), document, zipfile.ZIP_DEFLATED, 1)
        archive.writestr(zipfile.ZipInfo("arrays.f32"), arrays.getvalue(), zipfile.ZIP_DEFLATED, int(squeeze))
    return packed.getvalue()


def unpack(kind: type[T], packed: bytes) -> T:
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_MB * 1_000_000:
                raise TheaterError(f"This production's data is over {LARGEST_MB} MB. Shorten its longest gestures.")
            document, arrays = json.loads(archive.read("document.json")), archive.read("arrays.f32")
        if document["format"] > FORMAT:
            raise TheaterError("This was made by a newer Virtual Theater. Install the newest release to open it.")
        return typed(kind, document["value"], arrays)
    except (zipfile.BadZipFile, zipfile.zlib.error, LookupError, TypeError, ValueError, RecursionError) as error:  # type: ignore[attr-defined]
        raise TheaterError("The production's data is damaged. Make it again from the .blend.") from error


def typed(kind: Any, value: Any, arrays: bytes) -> Any:
    """Rebuilds what JSON flattened, going by the annotations. A field that the data lacks keeps its default."""
    inner = typing.get_args(kind)
    if isinstance(value, dict):
        if "$array" in value:
            flat = np.frombuffer(arrays, "<f4", int(np.prod(value["shape"])), value["$array"])
            return flat.reshape(value["shape"]).astype(float)
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            hints = {field.name: field.type for field in dataclasses.fields(kind)}
            return kind(**{name: typed(hints[name], item, arrays) for name, item in value.items()})
        return {name: typed(inner[1], item, arrays) for name, item in value.items()}
    if isinstance(value, list):
        return tuple(typed(inner[0] if inner[1:] == (...,) else Any, item, arrays) for item in value)
    return value
