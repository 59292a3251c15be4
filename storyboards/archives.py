"""Reading zips that anyone may have made."""

import struct
import zipfile
import zlib

# All that `zipfile` raises for damage. A wrong offset is an OSError from a file, and a ValueError from memory.
DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


def contents(archive: zipfile.ZipFile, name: str) -> bytes:
    """`ZipFile.read` unpacks up to a gigabyte, and only then cuts it to the size that the entry declares."""
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without bound
        raise zipfile.BadZipFile(name)
    with archive.open(entry) as file:
        return file.read(entry.file_size)
