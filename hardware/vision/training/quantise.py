"""Turning a trained net's inner layers to 8-bit arithmetic, which runs them about three times as fast."""

from collections.abc import Iterable
from pathlib import Path

import onnx
from numpy.random import Generator
from onnxruntime import quantization

from hardware.vision.pictures import Array
from hardware.vision.training import samples
from hardware.vision.training.library import Library

_EXAMPLES = 300
"""The range of each layer's values is measured on so many."""


def quantise_spotter(path: Path, rng: Generator, library: Library) -> None:
    _quantise(path, (samples.window(rng, library)[0] for _ in range(_EXAMPLES)))


def quantise_examiner(path: Path, rng: Generator, library: Library, alarms: Array) -> None:
    places = (samples.somewhere(rng, library, alarms) for _ in range(_EXAMPLES))
    _quantise(path, (samples.close_up(rng, library, where)[0] for where in places))


class _Examples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, pictures: Iterable[Array]) -> None:
        self._inputs = ({"pixels": picture[None]} for picture in pictures)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._inputs, None)


def _quantise(path: Path, pictures: Iterable[Array]) -> None:
    """The first layer has too few channels to gain by it, and the last gives answers that must not be rounded."""
    net = onnx.load(path)
    nodes = net.graph.node
    layers = [number for number, node in enumerate(nodes) if node.op_type in ("Conv", "MatMul", "Gemm")]
    names = [node.name for node in nodes[layers[1] : layers[-1]] if node.op_type != "BatchNormalization"]
    quantization.quantize_static(
        net,
        path,
        _Examples(pictures),
        nodes_to_quantize=names,
        per_channel=True,
        reduce_range=True,  # Weights of 7 bits, since 8 overflow on x86 processors without VNNI.
        activation_type=quantization.QuantType.QUInt8,
        calibrate_method=quantization.CalibrationMethod.Percentile,  # A few freak values must not coarsen all the rest.
    )
