"""The zip that a workbook is, unpacked within the size limit."""

import io
import zipfile

from rules.model import limits
from rules.model.messages import Refusal


def check_unpacked(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal("Unpacked, it is larger than 16 MB, which is the limit.")


def unpack(data: bytes) -> dict[str, bytes]:
    """The parts that can hold cells, each read no further than the size that it declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        check_unpacked(sum(each.file_size for each in entries))
        parts = {}
        for entry in entries:
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # no workbook uses another method, and zipfile does not bound them
            if entry.filename.lower().endswith((".xml", ".rels", "mimetype")):
                with archive.open(entry) as part:
                    parts[entry.filename] = part.read(entry.file_size)
        return parts


def repack(parts: dict[str, bytes]) -> io.BytesIO:
    """So that the workbook's reader sees just what was measured, whatever the zip's index claimed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    packed.seek(0)
    return packed
