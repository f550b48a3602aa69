"""The two nets, in torch. Both take rows, columns and blue-green-red bytes."""

import torch
from torch import Tensor, nn

from hardware.vision import nets


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Spotter(nn.Module):  # type: ignore[misc, unused-ignore]
    """For each cell of a picture: whether the middle of a top face is near, the shift to it, and its size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 32, 2), _layer(32, 48, 2), _layer(48, 48))
        self.wide = nn.Sequential(
            _layer(48, 64, 2), _layer(64, 64), _layer(64, 64), _layer(64, 48, kernel=1), nn.Upsample(scale_factor=2)
        )
        self.head = nn.Sequential(_layer(48, 48), nn.Conv2d(48, 4, 1))
        self.head[-1].bias.data[0] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        # The square root evens out dim and bright parts of one picture.
        fine = self.fine((pictures.float().permute(0, 3, 1, 2) + 4).sqrt() / 4 - 2.5)
        return self.head(fine + self.wide(fine))


class Examiner(nn.Module):  # type: ignore[misc, unused-ignore]
    """For a close-up: what kind of face is in the middle, whether it is partly hidden, and exactly how it lies."""

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(_layer(3, 32, 2, 4), _layer(32, 48, 2))
        self.middle = nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.narrow = _layer(48, 96, 2)
        self.late = nn.Sequential(_layer(96, 96), _layer(96, 96))
        self.head = nn.Sequential(
            _layer(96, 128, 2),
            nn.Flatten(),
            nn.Linear(128 * 16, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(),
            nn.Linear(192, nets.TURN.stop),
        )

    def forward(self, close_ups: Tensor) -> Tensor:
        pixels = close_ups.float().flatten(1)
        pixels = pixels - pixels.mean(1, keepdim=True)
        pixels = pixels * torch.rsqrt((pixels * pixels).mean(1, keepdim=True) + 25)
        early = self.early(pixels.view(-1, nets.CLOSE_UP, nets.CLOSE_UP, 3).permute(0, 3, 1, 2))
        narrow = self.narrow(early + self.middle(early))
        return self.head(narrow + self.late(narrow))
