"""Tells archives, and files that are not text, by their first bytes."""

import re

SIGNATURE_SIZE = 512
_OTHER_KINDS = {
    rb"%PDF-": "a PDF document",
    rb"\{\\rtf": "an RTF document: save it as plain text",
    rb"\xd0\xcf\x11\xe0": "a Word or Excel document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"SQLite format 3\0": "a SQLite database",
    rb"PAR1[\0-\x1f]": "a Parquet table",
    rb"Rar!\x1a": "a RAR archive: unpack it first",
    rb"7z\xbc\xaf": "a 7-Zip archive: unpack it first",
    rb"BZh\d1AY": "a bzip2 archive: unpack it first",
    rb"\xfd7zXZ": "an xz archive: unpack it first",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive: unpack it first",
    rb"PK\x03\x04.{26}(?:\[Content_Types\]|_rels/|docProps/|mimetype)": "an office document",
}
_ANY_OTHER = re.compile(b"|".join(b"(%s)" % each for each in _OTHER_KINDS), re.DOTALL)


def packing_of(start: bytes) -> str | None:
    """``zip``, ``gzip`` or ``tar``, for an archive that can be read."""
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        return None if other_kind(start) else "zip"
    if start.startswith(b"\x1f\x8b"):
        return "gzip"
    return "tar" if start.startswith((b"ustar\0", b"ustar  \0"), 257) else None


def other_kind(start: bytes) -> str | None:
    """What the file is, if it is of a well-known kind that is not read."""
    found = _ANY_OTHER.match(start)
    return list(_OTHER_KINDS.values())[found.lastindex - 1] if found and found.lastindex else None
