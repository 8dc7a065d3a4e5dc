"""The handed-in files, from a folder or a zip. A zip is read where it lies, and never unpacked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

MAX_FILE_MB = 50
MAX_ZIP_MB, MAX_ZIP_FILES = 2000, 20_000
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    name: PurePosixPath
    read: Callable[[], bytes]


@contextmanager
def handed_in(source: Path) -> Iterator[list[File]]:
    """Every file, at any depth, but for hidden ones and what operating systems leave about."""
    if source.is_dir():
        yield _tidied(_in_folder(source))
        return
    if not source.is_file():
        raise ValueError(f"{source} is not a folder or a zip.")
    try:
        try:
            archive = ZipFile(source, metadata_encoding="utf-8")  # a Mac does not say that it is
        except UnicodeDecodeError:
            archive = ZipFile(source)
    except Exception as fault:  # zipfile has a dozen errors for bad bytes
        raise ValueError(f"{source} is not a folder or a whole zip ({fault}).") from None
    with archive:
        yield _tidied(_in_zip(archive))


def _tidied(files: Iterator[File]) -> list[File]:
    def is_litter(part: str) -> bool:
        return (part.startswith(".") and part != "..") or part.lower() in _LITTER

    kept = (file for file in files if not any(map(is_litter, file.name.parts)))
    return sorted(kept, key=lambda file: file.name)


def _in_folder(folder: Path) -> Iterator[File]:
    def read(path: Path) -> bytes:
        if path.is_symlink() or not path.is_file():
            raise ValueError("it is a link, or no plain file. Put a copy in its place.")
        _require_small(path.stat().st_size)
        return path.read_bytes()

    for path in folder.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            yield File(PurePosixPath(path.relative_to(folder).as_posix()), partial(read, path))


def _in_zip(archive: ZipFile) -> Iterator[File]:
    def read(member: ZipInfo) -> bytes:
        _require_small(member.file_size)
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("it has a password, or a rare compression. Unpack the zip first.")
        with archive.open(member) as content:
            return content.read(member.file_size)  # which stops there even if the size is a lie

    members = archive.infolist()
    size = sum(member.file_size for member in members) / 1e6
    if size > MAX_ZIP_MB or len(members) > MAX_ZIP_FILES:
        raise ValueError(
            f"{archive.filename} holds {size:,.0f} MB in {len(members):,} files, and a zip may "
            f"hold {MAX_ZIP_MB:,} MB in {MAX_ZIP_FILES:,}. Unpack it, and give the folder."
        )
    for member in members:
        if not (name := member.filename.replace("\\", "/")).endswith("/"):  # PowerShell writes \
            yield File(PurePosixPath(name), partial(read, member))


def _require_small(size: int) -> None:
    if size > MAX_FILE_MB * 1e6:
        raise ValueError(f"it has {size / 1e6:,.1f} MB, and a file may have {MAX_FILE_MB}.")
