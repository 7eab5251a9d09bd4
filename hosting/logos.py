"""A logo is a PNG or a JPEG, whatever its file is called. An SVG could carry a script."""

import hashlib
import struct
import zlib

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LARGEST_KB = 200
LONGEST_SIDE = 2000
MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg"}

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG_FRAMES, _JPEG_SCAN = (0xC0, 0xC1, 0xC2), 0xDA


def name_for(picture: bytes) -> str:
    """It changes with the picture, so browsers can keep a logo for good."""
    if len(picture) > LARGEST_KB * 1024:
        raise ValidationError(too_large())
    if picture.startswith(_PNG):
        extension, measure = "png", _png_size
    elif picture.startswith(b"\xff\xd8"):
        extension, measure = "jpg", _jpeg_size
    else:
        raise ValidationError(_("The logo must be a PNG or a JPEG picture."))
    try:
        sides = measure(picture)
    except (struct.error, ValueError):
        raise ValidationError(_("This picture is damaged. Save it again, then retry.")) from None
    if not all(0 < side <= LONGEST_SIDE for side in sides):
        text = _("The logo can be up to %(side)s pixels wide and high.")
        raise ValidationError(text % {"side": LONGEST_SIDE})
    return f"{hashlib.sha256(picture).hexdigest()[:16]}.{extension}"


def too_large() -> str:
    return _("The logo can be up to %(size)s KB. Save a smaller copy.") % {"size": LARGEST_KB}


def _png_size(picture: bytes) -> tuple[int, ...]:
    at, kinds = len(_PNG), [b""]
    while kinds[-1] != b"IEND":
        length, kind = struct.unpack_from(">I4s", picture, at)
        (checksum,) = struct.unpack_from(">I", picture, at + 8 + length)
        if checksum != zlib.crc32(picture[at + 4 : at + 8 + length]):
            raise ValueError
        kinds.append(kind)
        at += 12 + length
    if kinds[1] != b"IHDR" or b"IDAT" not in kinds:
        raise ValueError
    return struct.unpack_from(">II", picture, 16)


def _jpeg_size(picture: bytes) -> tuple[int, ...]:
    at, marker, sides = 2, 0, None
    while marker != _JPEG_SCAN:
        lead, marker, length = struct.unpack_from(">BBH", picture, at)
        if lead != 0xFF:
            raise ValueError
        if marker in _JPEG_FRAMES:
            sides = struct.unpack_from(">HH", picture, at + 5)
        at += 2 + length
    if sides is None or b"\xff\xd9" not in picture[at:]:
        raise ValueError
    return sides
