"""Arrays in an .npz file: written without risk to an old file, and read without trust."""

import io
import os
import uuid
import zipfile
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ..numerics.arrays import Array

FilePath: TypeAlias = str | os.PathLike[str]

# rbmlib never compresses, but a file that someone has compressed may grow by this much.
_MAX_GROWTH, _ALWAYS_ALLOWED = 10, 2**26


def write_archive(arrays: dict[str, Any], path: FilePath, mark: str) -> None:
    """A file that is there already must have an array called ``mark``, or nothing in it."""
    real = _destination(path)
    if real.exists() and real.stat().st_size and not _holds(real, mark):
        raise FileExistsError(f"{path} exists and is not a saved model; choose another name.")
    draft = real.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            np.savez(file, **arrays)
            file.flush()
            os.fsync(file.fileno())
        if real.is_file():
            draft.chmod(real.stat().st_mode)  # a private file stays private
        draft.replace(real)
    except OSError as fault:  # which names the draft, a file that the reader has never heard of
        cause = f"Cannot save into {real.parent}: {fault.strerror or fault}"
        raise OSError(fault.errno, cause, os.fspath(path)) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def _destination(path: FilePath) -> Path:
    real = Path(os.path.realpath(os.path.expanduser(path)))  # write through a link, not over it
    if not os.path.basename(path) or (real.exists() and not real.is_file()):
        raise ValueError(f"{os.fspath(path)!r} is not a file; name one, such as model.npz.")
    if not real.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {real.parent} to save into; create it first.")
    # Renaming over a file asks only the folder's permission, so ask the file's here.
    if real.exists() and not (os.access(real, os.W_OK) and real.stat().st_mode & 0o222):
        raise PermissionError(f"{path} is write-protected; choose another name, or unprotect it.")
    return real


def _holds(path: Path, mark: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return f"{mark}.npy" in archive.namelist()
    except zipfile.BadZipFile:
        return False


def read_archive(path: FilePath, mark: str) -> dict[str, Array]:
    """Every array. A file that lacks the one called ``mark``, or is too large, is not unpacked."""
    with open(os.path.expanduser(path), "rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            members = {info.filename.removesuffix(".npy"): info for info in archive.infolist()}
            if mark not in members:
                raise ValueError(f"it has no {mark}")
            size = sum(info.file_size for info in members.values())
            if size > max(_MAX_GROWTH * file.seek(0, os.SEEK_END), _ALWAYS_ALLOWED):
                raise ValueError(f"it would expand to {size:,} bytes; store a model uncompressed")
            return {name: _array(archive, info) for name, info in members.items()}
        except Exception as fault:  # zipfile, zlib and numpy have a dozen errors for bad bytes
            raise ValueError(
                f"{path} is cut short, corrupted, or not written by rbmlib.save ({fault})."
            ) from None


def _array(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Array:
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("numpy does not compress in this way")
    # Reading a member whole checks its CRC before numpy believes its header. Giving the size stops
    # the expansion there, even if the size is a lie.
    with archive.open(info) as member:
        content = io.BytesIO(member.read(info.file_size))
    array = np.lib.format.read_array(content, allow_pickle=False)
    if array.size > info.file_size:
        raise ValueError(f"{info.filename} has more entries than bytes")
    return array
