"""Reading and writing image files."""

import math
import warnings
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from companion.devices import SeenDie
from companion.errors import BadFile
from companion.outputs import write_output
from hardware.vision.pictures import Picture

MAX_PIXELS = 65_000_000
MAX_JPEG_SIDE_PX = 65_500
IMAGE_FORMATS = {"AVIF", "BMP", "GIF", "HEIF", "JPEG", "JPEG2000", "MPO", "PNG", "PPM", "TIFF", "WEBP"}
"""The formats whose file extensions are searched for in a directory."""
_ANNOTATION_COMMENT = b"Annotated by Table Companion"

register_heif_opener(thumbnails=False)


def list_images(path: Path) -> list[Path]:
    """Return the non-hidden image files of the directory `path`, sorted by name, or `[path]` for any other path."""
    if not path.is_dir():
        return [path]
    suffixes = {suffix for suffix, name in Image.registered_extensions().items() if name in IMAGE_FORMATS}
    try:
        children = sorted(child for child in path.iterdir() if not (child.name.startswith(".") or child.is_dir()))
    except OSError as error:
        raise BadFile(f"The directory {path} cannot be read: {error.strerror}.") from error
    if not (image_paths := [child for child in children if child.suffix.lower() in suffixes]):
        raise BadFile(f"The directory {path} contains no pictures.")
    return image_paths


def load_picture(path: Path) -> Picture:
    """Return the image as 8-bit BGR, after EXIF rotation. Raise BadFile if it is unreadable or over MAX_PIXELS."""
    too_large = BadFile(f"The picture {path} is larger than the limit of {MAX_PIXELS // 10**6} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith(("I", "F")):
                return _convert_high_bit_depth(image)
            pixels = (image if image.mode == "RGB" else image.convert("RGB")).tobytes("raw", "BGR")
            return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise BadFile(f"The picture {path} cannot be read: it is not a JPEG, PNG or other known format.") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or " ".join(str(error).split())
        raise BadFile(f"The picture {path} cannot be read: {reason}.") from error


def _convert_high_bit_depth(image: Image.Image) -> Picture:
    """Scale 16-bit, 32-bit or floating-point greyscale to 8 bits; Pillow's own conversion clips it.

    The sample type does not give the range (12-bit data in 16 bits, floats up to 1 or 255), so full scale is the
    smallest power of two that covers the values.
    """
    values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    values -= min(0, float(values.min()))
    full_scale = 2 ** math.ceil(math.log2(values.max() or 1))
    return cv2.cvtColor(cv2.convertScaleAbs(values, alpha=255 / full_scale), cv2.COLOR_GRAY2BGR)


def save_annotated(picture: Picture, dice: Sequence[SeenDie], path: Path) -> None:
    """Save `picture` as a JPEG file with each die circled and labelled: green if confident, otherwise amber."""
    if max(picture.shape) > MAX_JPEG_SIDE_PX:
        raise BadFile(f"The annotation {path} cannot be written: a JPEG side is limited to {MAX_JPEG_SIDE_PX} px.")
    picture = picture.copy()
    for die in dice:
        colour, radius = (80, 220, 60) if die.sure else (0, 170, 255), round(die.size * 0.8)
        thickness, label = 1 + die.size // 40, " ".join(filter(None, (die.face, die.colour, die.doubt)))
        corner, scale = (max(0, die.x - radius), max(16, die.y - radius - 2 * thickness)), max(0.45, die.size / 130)
        cv2.circle(picture, (die.x, die.y), radius, colour, thickness, cv2.LINE_AA)
        (width, height), baseline = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, scale, 1)
        cv2.rectangle(picture, (corner[0], corner[1] - height, width, height + baseline), colour, cv2.FILLED)
        cv2.putText(picture, label, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), 1, cv2.LINE_AA)
    Image.fromarray(picture[..., ::-1]).save(jpeg := BytesIO(), "JPEG", quality=95, comment=_ANNOTATION_COMMENT)
    write_output(path, jpeg.getvalue(), "annotation", lambda header: _ANNOTATION_COMMENT in header)
