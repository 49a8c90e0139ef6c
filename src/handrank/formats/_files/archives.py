"""Opens the members of zip, gzip and tar files as streams. Nothing is written to disk."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, cast

from .._errors import FormatError
from .signatures import packing_of

MAX_MEMBERS = 100_000
MAX_UNPACKED = 50_000_000_000
# Histories shrink 5 to 30 times. The allowance spares small archives, which are mostly padding.
MAX_EXPANSION, ALLOWANCE = 200, 10_000_000
MAX_INDEX = 32_000_000
_TOO_MANY = f"the archive has over {MAX_MEMBERS:,} members"
_HUGE_INDEX = f"the archive's list of members is over {MAX_INDEX // 10**6} MB"
_ZIP_ENTRY = b"PK\1\2"  # How each entry of a zip's list of members starts.
_EXTENDED_HEADERS = (
    tarfile.GNUTYPE_LONGNAME,
    tarfile.GNUTYPE_LONGLINK,
    tarfile.XHDTYPE,
    tarfile.XGLTYPE,
    tarfile.SOLARIS_XHDTYPE,
)
_CHUNK = 1 << 20
_SMALL_MEMBER = 16_384

# A member's name, which is empty for the one text of a gzip file, and its bytes or its fault.
Members = Iterator[tuple[str, IO[bytes] | FormatError]]
_Chooser = Callable[[str], bool]
# What the standard library raises for a damaged archive.
DAMAGE = (
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    RecursionError,
    ValueError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)


def fault_of(error: Exception) -> FormatError:
    if isinstance(error, FormatError):
        return error
    return FormatError(f"the archive is damaged or cut short ({str(error) or 'it ends early'})")


def members_of(stream: IO[bytes], kind: str, is_wanted: _Chooser) -> Members:
    """The members that may hold hands, each to be read before the next. Raises ``DAMAGE``.

    A checksum comes after its data, so whatever has one is unpacked once only to check it.
    """
    if not stream.seekable():
        raise FormatError(f"a {kind} archive cannot be read from a pipe: name its file")
    if kind == "zip":
        return _in_zip(stream, is_wanted)
    return _in_gzip(stream, is_wanted) if kind == "gzip" else _in_tar(stream, is_wanted)


def _check_size(unpacked: int, packed: int) -> None:
    if unpacked > ALLOWANCE + MAX_EXPANSION * packed:
        raise FormatError(f"the archive unpacks to over {MAX_EXPANSION} times its size")
    if unpacked > MAX_UNPACKED:
        raise FormatError(f"the archive unpacks to over {MAX_UNPACKED // 10**9} GB")


class _IndexGuard:
    """A stream that refuses a huge list of members, which zipfile would load whole."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._read = stream.read
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1) -> bytes:
        if size > MAX_INDEX:
            raise FormatError(_HUGE_INDEX)
        data = self._read(size if size >= 0 else MAX_INDEX)
        if data.count(_ZIP_ENTRY) > MAX_MEMBERS:
            raise FormatError(_TOO_MANY)
        return data


def _in_zip(stream: IO[bytes], is_wanted: _Chooser) -> Members:
    packed = stream.seek(0, io.SEEK_END)
    with zipfile.ZipFile(cast("IO[bytes]", _IndexGuard(stream))) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename.split("/"))
        # With a damaged length, zipfile takes the following entries for part of this one.
        parts = (entry.orig_filename.encode() + entry.extra + entry.comment for entry in entries)
        if any(_ZIP_ENTRY in part for part in parts):
            raise zipfile.BadZipFile("its list of members is wrong")
        # The stated sizes can be trusted, since zipfile stops at them.
        _check_size(sum(entry.file_size for entry in entries), packed)
        for entry in entries:
            name = entry.filename
            if name.endswith("/") or not is_wanted(name):
                continue
            try:
                member = _opened(archive, entry)
            except DAMAGE as error:
                yield name, fault_of(error)
            else:
                with member:
                    yield name, member


def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise FormatError("the file has a password: unpack it first")
    # zipfile unpacks the other methods with no bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError("the file is packed by a method other than deflate: unpack it first")
    with archive.open(entry) as member:
        start = member.read(_CHUNK)
        while member.read(_CHUNK):
            pass
    return io.BytesIO(start) if len(start) < _CHUNK else archive.open(entry)


def _in_gzip(stream: IO[bytes], is_wanted: _Chooser) -> Members:
    with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
        start = unpacked.read(tarfile.BLOCKSIZE)
        while unpacked.read(_CHUNK):
            _check_size(unpacked.tell(), stream.tell())  # gzip states no size.
    stream.seek(0)
    # The buffer spares tarfile's many small reads and seeks a call into gzip each.
    with io.BufferedReader(
        cast("io.RawIOBase", gzip.GzipFile(fileobj=stream, mode="rb"))
    ) as content:
        yield from _in_tar(content, is_wanted) if packing_of(start) == "tar" else [("", content)]


class _GuardedHeader(tarfile.TarInfo):
    """A header that refuses a huge name or set of attributes, which tarfile would load whole."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        if self.type in _EXTENDED_HEADERS:
            if self.size < 0:
                raise tarfile.ReadError("a header has a negative size")
            if self.size > MAX_INDEX:
                raise FormatError(_HUGE_INDEX)
        return super()._proc_member(archive)  # type: ignore[misc, no-any-return]


def _in_tar(stream: IO[bytes], is_wanted: _Chooser) -> Members:
    with tarfile.open(fileobj=stream, mode="r:", tarinfo=_GuardedHeader) as archive:
        for count, entry in enumerate(iter(archive.next, None), 1):
            archive.members.clear()  # type: ignore[attr-defined]
            if count > MAX_MEMBERS:
                raise FormatError(_TOO_MANY)
            if entry.isdir() or not is_wanted(entry.name):
                continue
            if entry.isfile() and not entry.issparse():
                yield entry.name, _extracted(archive, entry, stream)
            else:
                yield entry.name, FormatError("it is not a regular file")
        # tarfile takes a damaged header for the end, where there should be only zeros.
        stream.seek(archive.offset)
    rest = stream.read(_CHUNK)
    if not rest:
        raise EOFError
    while rest:
        if any(rest):
            raise tarfile.ReadError("the rest of its members cannot be found")
        rest = stream.read(_CHUNK)


def _extracted(archive: tarfile.TarFile, entry: tarfile.TarInfo, stream: IO[bytes]) -> IO[bytes]:
    """A file of one hand is read sooner than tarfile can make a stream of it."""
    if 0 <= entry.size <= _SMALL_MEMBER:
        stream.seek(entry.offset_data)
        if len(data := stream.read(entry.size)) == entry.size:
            return io.BytesIO(data)
    return cast("IO[bytes]", archive.extractfile(entry))
