"""Frozen dataclasses as versionable bytes: JSON, with their arrays beside it. Nothing is ever unpickled."""

import dataclasses
import io
import json
import math
import operator
import types
import typing
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import numpy as np

from ..animations.quat import Array
from ..errors import TheaterError
from .archives import DAMAGE, contents
from .soundness import CHECKS

FORMAT = 1
LARGEST_MB = 512
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
LARGEST_NUMBER = 1e15  # its square is still a finite 32-bit float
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
            document, arrays = json.loads(contents(archive, "document.json")), contents(archive, "arrays.f32")
        if document["format"] > FORMAT:
            raise TheaterError("This was made by a newer Virtual Theater. Install the newest release to open it.")
        return typed(kind, document["value"], arrays)
    except (*DAMAGE, *MISSHAPEN) as error:
        fields = getattr(error, "__notes__", [])[::-1]
        place = f" (in {', '.join(fields)})" if fields else ""
        raise TheaterError(f"The production's data is damaged{place}. Make it again from the .blend.") from error


def typed(kind: Any, value: Any, arrays: bytes) -> Any:
    """Rebuilds what JSON flattened, going by the annotations, or raises one of MISSHAPEN where they do not hold.

    A field that the data lacks keeps its default.
    """
    return _reader(kind)(value, _Arrays(arrays))


class _Arrays:
    def __init__(self, data: bytes) -> None:
        self._data, self._unread = data, len(data) // 4

    def read(self, value: Any) -> Array:
        count = math.prod(map(operator.index, value["shape"]))
        if not 0 <= count <= self._unread:  # or a small file could name the same numbers over and over
            raise ValueError(count)
        self._unread -= count
        flat = np.frombuffer(self._data, "<f4", count, value["$array"])
        if count and not -LARGEST_NUMBER < flat.min() <= flat.max() < LARGEST_NUMBER:
            raise ValueError("not finite")
        return flat.reshape(value["shape"]).astype(float)


_Reader = Callable[[Any, _Arrays], Any]


def _only(holds: Callable[[Any], object]) -> _Reader:
    def read(value: Any, _arrays: _Arrays) -> Any:
        if not holds(value):
            raise ValueError(type(value))
        return value

    return read


_list = _only(lambda value: type(value) is list)
_PLAIN: dict[Any, _Reader] = {
    Array: lambda value, arrays: arrays.read(value),
    str: _only(lambda value: str.isascii(value) or value.encode()),  # half a character cannot be encoded
    float: _only(lambda value: abs(value) < LARGEST_NUMBER),
    int: _only(lambda value: abs(operator.index(value)) < 2**32),
    bool: _only(lambda value: value in (False, True)),
    type(None): _only(lambda value: value is None),
}


@cache
def _reader(kind: Any) -> _Reader:
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is typing.Literal:
        return _only(inner.__contains__)
    if dataclasses.is_dataclass(kind):
        return _record(kind)
    if origin is dict:
        key, each = map(_reader, inner)
        return lambda value, arrays: {key(name, arrays): each(item, arrays) for name, item in value.items()}
    if origin is tuple and inner[-1] is ...:
        each = _reader(inner[0])
        return lambda value, arrays: tuple([each(item, arrays) for item in _list(value, arrays)])
    parts = [_reader(part) for part in inner]
    if origin is tuple:
        return lambda value, arrays: tuple(
            [part(item, arrays) for part, item in zip(parts, _list(value, arrays), strict=True)]
        )
    if origin not in (typing.Union, types.UnionType):
        raise NotImplementedError(f"{kind} cannot be unpacked")

    def either(value: Any, arrays: _Arrays) -> Any:
        for part in parts[:-1]:
            with suppress(*MISSHAPEN):
                return part(value, arrays)
        return parts[-1](value, arrays)

    return either


def _record(kind: Any) -> _Reader:
    readers = {field.name: _reader(typing.cast(Any, field.type)) for field in dataclasses.fields(kind)}
    check = CHECKS.get(kind, id)

    def read(value: Any, arrays: _Arrays) -> Any:
        fields = {}
        for name, item in value.items():
            reader = readers[name]
            try:
                fields[name] = reader(item, arrays)
            except MISSHAPEN as error:
                error.add_note(name)
                raise
        check(made := kind(**fields))
        return made

    return read
