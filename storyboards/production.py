"""A production file: the bundle and the scenery in one, which a computer with no Blender can host."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..errors import TheaterError
from ..saving import draft_of
from . import packing
from .archives import DAMAGE, contents
from .bundle import Bundle

SUFFIX = ".production"
_BUNDLE, _SCENERY = "bundle", "scenery"


@dataclass(frozen=True)
class Production:
    bundle: Bundle
    scenery: bytes = b""  # see scenery.pack


def write(path: Path, production: Production) -> None:
    with draft_of(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_BUNDLE), packing.pack(production.bundle))
        archive.writestr(zipfile.ZipInfo(_SCENERY), production.scenery)


def read(path: Path) -> Production:
    file = path.open("rb")  # one that cannot be opened is not a damaged one
    try:
        with file, zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > packing.LARGEST_MB * 1_000_000:
                raise TheaterError(f"{path.name} is over {packing.LARGEST_MB} MB. Save a smaller production.")
            return Production(packing.unpack(Bundle, contents(archive, _BUNDLE)), contents(archive, _SCENERY))
    except DAMAGE as error:
        raise TheaterError(f"{path.name} is not a whole production file. Save it again from Blender.") from error
