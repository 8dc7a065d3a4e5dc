"""A zip as a dict of its files."""

import io
from zipfile import ZipFile, ZipInfo

Files = dict[str, bytes]


def zipped(files: Files) -> bytes:
    """Uncompressed, since the browser unpacks the whole far faster than Python could each file."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return content.getvalue()


def unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
