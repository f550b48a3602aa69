"""Finding a printed mat by the ArUco markers round its edge."""

from functools import cache

import cv2
import numpy as np

from hardware.vision.board.grid import Homography
from hardware.vision.board.printed import Printed
from hardware.vision.pictures import Array, Picture

MODULES = 6
"""A marker is this many small squares wide, with its black frame."""

_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_TALLEST = 1350
"""In pixels; a larger picture is halved."""
_FEWEST, _NARROWEST = 3, 0.2
"""So many markers are needed, and they must span this share of the mat even where they are most nearly in a line."""
_ASTRAY = 0.4
"""How many of its own widths a marker may be from its place, as on a badly taped page, and still be believed."""


def pattern(marker: int) -> Array:
    """Which of a marker's squares are black."""
    return np.asarray(cv2.aruco.generateImageMarker(_DICTIONARY, marker, MODULES) == 0)


def locate(picture: Picture, printed: Printed) -> Homography | None:
    """Where the mat lies, whichever way it is turned; None unless enough of its markers show."""
    mat, grey, scale = printed.mat, cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 1
    while min(grey.shape) > _TALLEST:
        grey, scale = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), scale * 2
    # The detector's thresholds are fixed, so a dim picture is brightened first.
    outlines, ids, _ = _detector().detectMarkers(cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX))
    ours = [(int(id_), outline) for id_, outline in zip(np.ravel(ids), outlines, strict=False) if id_ in mat.markers]
    if len(ours) < _FEWEST:
        return None
    spots = np.array([mat.markers[id_] + _CORNERS * mat.marker_size for id_, _ in ours])
    pixels = (np.array([outline.reshape(4, 2) for _, outline in ours]) + 0.5) * scale - 0.5
    # A tile's art can pass for a marker, and would drag a plain fit far astray.
    _, agree = cv2.findHomography(pixels.reshape(-1, 2), spots.reshape(-1, 2), cv2.RANSAC, _ASTRAY * mat.marker_size)
    believed = agree.reshape(-1, 4).all(axis=1)
    spots, pixels = spots[believed], pixels[believed]
    if len(spots) < _FEWEST or _breadth(spots) <= _NARROWEST * np.ptp(mat.corners, axis=0).min():
        return None
    homography: Homography | None = cv2.findHomography(spots.reshape(-1, 2), pixels.reshape(-1, 2))[0]
    return homography


def _breadth(spots: Array) -> float:
    return float(min(cv2.minAreaRect(spots.mean(axis=1).astype(np.float32))[1]))


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    # One threshold is three times as quick as the usual three, and markers come in a narrow range of sizes.
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 17
    settings.minMarkerPerimeterRate, settings.maxMarkerPerimeterRate = 0.04, 0.6
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemovePixelPerCell, settings.perspectiveRemoveIgnoredMarginPerCell = 5, 0.25
    # The edge of a marker's white plate is a square too, and must not be taken for the marker.
    settings.minMarkerDistanceRate = 0.05
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    return cv2.aruco.ArucoDetector(_DICTIONARY, settings)
