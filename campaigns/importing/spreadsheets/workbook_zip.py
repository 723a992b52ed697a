"""Unpacks the zip that a workbook is, within the size limit."""

import io
import zipfile

from rules.model import limits
from rules.model.messages import Refusal


def check_unpacked(size: int) -> None:
    """Refuse a workbook that unpacks to more bytes than the limit."""
    if size > limits.FILE_BYTES:
        raise Refusal("Unpacked, it is larger than 16 MB, which is the limit.")


def unpack(data: bytes) -> dict[str, bytes]:
    """Return a workbook's files that can hold cells, each read no further than the size that it declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        check_unpacked(sum(entry.file_size for entry in entries))
        parts = {}
        for entry in entries:
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # no workbook uses another method, and zipfile does not bound them
            if entry.filename.lower().endswith((".xml", ".rels", "mimetype")):
                with archive.open(entry) as part:
                    parts[entry.filename] = part.read(entry.file_size)
        return parts


def repack(parts: dict[str, bytes]) -> io.BytesIO:
    """Return a zip of these files, so that calamine sees just what was measured."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    packed.seek(0)
    return packed
