"""Training the two nets on a library of renders. Each runs on one thread, so a seed gives the same weights."""

import logging
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hardware.vision import nets
from hardware.vision.pictures import Array, Picture, Pyramid
from hardware.vision.training import samples
from hardware.vision.training.library import Library
from hardware.vision.training.models import Examiner, Spotter
from hardware.vision.training.quantise import quantise_examiner, quantise_spotter
from hardware.vision.training.samples import UNKNOWN
from hardware.vision.training.scenes import SIDE

log = logging.getLogger(__name__)


def train_spotter(scenes: Path, steps: int, seed: int, out: Path) -> None:
    rng, library = _begin(seed), Library(scenes)
    spotter = _fit(Spotter(), lambda: samples.window(rng, library), _spotter_loss, steps, batch=32)
    _export(spotter, samples.WINDOW, {1: "rows", 2: "columns"}, out)
    quantise_spotter(out, rng, library)


def train_examiner(scenes: Path, spotter: Path, steps: int, seed: int, out: Path) -> None:
    rng, library = _begin(seed), Library(scenes)
    alarms = _false_alarms(library, nets.Spotter(spotter.read_bytes()))
    log.info("%d false alarms", len(alarms))
    asked: list[samples.Where] = []
    mistakes: list[samples.Where] = []

    def example() -> tuple[Picture, Array]:
        # Most close-ups soon teach nothing, so one that was got wrong comes back later, turned another way.
        again = len(mistakes) > 2000 and rng.random() < 0.2
        asked.append(mistakes.pop(rng.integers(len(mistakes))) if again else samples.somewhere(rng, library, alarms))
        return samples.close_up(rng, library, asked[-1])

    def loss_of(output: Tensor, target: Tensor) -> Tensor:
        naming, rest = _examiner_losses(output, target)
        for where, loss in zip(asked, naming.tolist(), strict=True):
            mistakes.extend([where] * (loss > 0.25 and rng.random() < 0.75))
        del mistakes[:-30_000], asked[:]
        return (naming + rest).mean()

    examiner = _fit(Examiner(), example, loss_of, steps, batch=128)
    _export(examiner, nets.CLOSE_UP, {0: "close-ups"}, out)
    quantise_examiner(out, rng, library, alarms)


def _begin(seed: int) -> np.random.Generator:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    return np.random.default_rng(seed)


def _false_alarms(library: Library, spotter: nets.Spotter) -> Array:
    """Scene, x, y and size of everything that looks faintly like a die to the spotter and is not one."""
    alarms = []
    for scene, picture in enumerate(library.pictures[:28_000]):
        dice = library.dice_in(scene)
        for spot in spotter.spot(Pyramid(picture), least=0.1):
            inside = max(abs(spot.x - SIDE / 2), abs(spot.y - SIDE / 2)) < SIDE / 2 - spot.size / 4
            beside_dice = (np.hypot(*(dice["place"] - (spot.x, spot.y)).T) > dice["size"] * 0.42).all()
            if inside and beside_dice and spot.size < 100:
                alarms += [(scene, spot.x, spot.y, spot.size)] * round((1 + spot.heat * 8) * spot.size / 16)
    return np.array(alarms)


def _spotter_loss(output: Tensor, target: Tensor) -> Tensor:
    heat, weight = target[:, 0], target[:, 1]
    surprise = functional.binary_cross_entropy_with_logits(output[:, 0], heat, reduction="none")
    focus = (output[:, 0].sigmoid() - heat).abs() + 0.05
    miss = functional.smooth_l1_loss(output[:, 1:], target[:, 2:], reduction="none", beta=0.1)
    placing = miss[:, 0] + miss[:, 1] + 3 * miss[:, 2]
    return ((2 * surprise * focus * weight).sum() + 0.6 * (placing * heat).sum()) / heat.sum().clamp(min=1)


def _examiner_losses(output: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """For each close-up, the loss in naming it, and in all else."""
    kind, is_die, hidden = target[:, 0].long(), target[:, 1] == 1, target[:, 2]
    scores = output[:, nets.KIND]
    naming = functional.cross_entropy(scores, kind, ignore_index=UNKNOWN, reduction="none", label_smoothing=0.002)
    some_die = (scores.logsumexp(1) - scores[:, 1:].logsumexp(1)) * (is_die & (kind == UNKNOWN))
    hiding = functional.binary_cross_entropy_with_logits(output[:, nets.HIDDEN], hidden.clamp(min=0), reduction="none")
    miss = functional.smooth_l1_loss(output[:, nets.SHIFT.start :], target[:, 3:], reduction="none", beta=0.04)
    placing = miss @ torch.tensor([2, 2, 1.5, 0.7, 0.7, 0.15, 0.15])
    return naming, some_die + 0.5 * hiding * (hidden != UNKNOWN) + placing * is_die


def _fit(
    net: nn.Module,
    example: Callable[[], tuple[Picture, Array]],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    batch: int,
) -> nn.Module:
    net = net.to(memory_format=torch.channels_last)
    # Muon learns in far fewer steps than Adam, but takes only matrices: it is given flat views of the inner layers.
    inner = [weight for weight in net.parameters() if weight.ndim > 1][1:-1]
    outer = [weight for weight in net.parameters() if all(weight is not other for other in inner)]
    matrices = [_as_matrix(weight.detach()) for weight in inner]
    optimisers = [
        torch.optim.Muon(matrices, lr=0.004, weight_decay=0.04, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(outer, lr=0.004, weight_decay=0),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 60, 1, 1.3 * (1 - step / steps)))
        for optimiser in optimisers
    ]
    losses = []
    for step in range(1, steps + 1):
        pictures, targets = zip(*(example() for _ in range(batch)), strict=True)
        with torch.autocast("cpu", torch.bfloat16):
            output = net(torch.from_numpy(np.stack(pictures)))
        loss = loss_of(output.float(), torch.from_numpy(np.stack(targets)))
        net.zero_grad()
        loss.backward()
        for matrix, weight in zip(matrices, inner, strict=True):
            matrix.grad = _as_matrix(weight.grad)
        for stepper in (*optimisers, *schedules):
            stepper.step()
        losses.append(loss.item())
        if step % 250 == 0:
            log.info("%s, step %d of %d: loss %.3f", type(net).__name__, step, steps, np.mean(losses[-250:]))
    return net.eval()


def _as_matrix(weight: Tensor) -> Tensor:
    return weight.movedim(1, -1).view(len(weight), -1)


def _export(net: nn.Module, side: int, free_axes: dict[int, str], out: Path) -> None:
    example = torch.randint(256, (1, side, side, 3), dtype=torch.uint8)
    torch.onnx.export(
        net, (example,), out, input_names=["pixels"], dynamic_axes={"pixels": free_axes}, dynamo=False, opset_version=13
    )
    exported = nets.Net(out.read_bytes()).run(example.numpy())
    np.testing.assert_allclose(exported, net(example).detach().numpy(), atol=0.01)
