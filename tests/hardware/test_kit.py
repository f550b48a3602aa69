"""The kit's drawings, held to the pins and figures that the code and the guide use."""

import csv
import math
import re
import subprocess
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from gpiozero.pins.pi import PiBoardInfo
from wireviz import wireviz

from companion.settings import Settings
from firmware import pins
from tests.tools import tool

KIT = files("hardware") / "kit"
GUIDE = (Path(__file__).parents[2] / "docs" / "building.md").read_text(encoding="utf-8")
PICO_GROUNDS = range(3, 40, 5)


def wires(*names):
    """Where each far terminal is wired to: {(connector, terminal): (the board's pin number, its label)}."""
    found = {}
    for name in names:
        harness = wireviz.parse((KIT / name).read_text(encoding="utf-8"), return_types="harness")
        labels = {name: dict(zip(each.pins, each.pinlabels, strict=True)) for name, each in harness.connectors.items()}
        for wire in (wire for cable in harness.cables.values() for wire in cable.connections):
            far = wire.to_name, labels[wire.to_name][wire.to_pin]
            found[far] = wire.from_pin, labels[wire.from_name][wire.from_pin]
    return found


def test_the_pi_diagrams_show_the_default_pins_in_their_places_on_the_header():
    drawn, header = wires("pi-controls.yml", "pi-seats.yml"), PiBoardInfo.from_revision(0xC04170).headers["J8"]
    assert {far: label for far, (_, label) in drawn.items()} == {
        (name, terminal): label
        for name, wiring in Settings().buttons.items()
        for terminal, label in (
            ("NO", f"GPIO{wiring.pin}"),
            ("LED + by 330 ohms", f"GPIO{wiring.lamp}"),
            ("COM and LED -", "GND"),
        )
    }
    assert all(header.pins[number].name == label for number, label in drawn.values())


def test_the_console_diagram_shows_the_firmwares_pins_in_the_order_of_its_pixels():
    drawn = wires("console.yml")
    signals = [(terminal, label) for (_, terminal), (_, label) in drawn.items() if label.startswith("GP")]
    assert signals == [(name, f"GP{pin}") for name, pin in (*pins.BUTTONS, ("DIN by 330 ohms", pins.PIXELS))]
    # GP0 to GP22 run round the Pico in order, between the grounds.
    places = {f"GP{n}": [place] for n, place in enumerate(p for p in range(1, 30) if p not in PICO_GROUNDS)}
    places |= {"GND": PICO_GROUNDS, "VBUS": [40]}
    assert all(number in places[label] for number, label in drawn.values())


def test_the_guide_lists_every_part():
    for row in csv.DictReader((KIT / "parts.csv").read_text(encoding="utf-8").splitlines()):
        assert f"| {' | '.join(row.values())} |" in GUIDE


def openscad(out, **settings):
    defines = [word for name, value in settings.items() for word in ("-D", f"{name}={value}")]
    subprocess.run([tool("openscad"), "-o", out, *defines, KIT / "stand.scad"], capture_output=True, check=True)
    return out.read_text()


@pytest.mark.parametrize(("camera", "across", "down"), [("3", 66, 41), ("3 wide", 102, 67), ("2", 62, 48)])
def test_the_lens_is_just_high_enough_to_see_the_whole_tray_and_the_guide_says_how_high(tmp_path, camera, across, down):
    said = openscad(tmp_path / "stand.echo", camera=f'"module {camera}"')
    height, post, pixels = re.search(r"lens_height = (\d+), post_length = (\d+), die_pixels = (\d+)", said).groups()
    seen = [2 * (int(height) - 16) * math.tan(math.radians(degrees / 2)) for degrees in (across, down)]
    assert 1.1 <= min(seen[0] / 160, seen[1] / 110) < 1.12
    assert f"| `module {camera}` | {across}° x {down}° | {height} mm | {post} mm | {pixels} px |" in GUIDE


@pytest.mark.parametrize("part", ["tray", "post", "arm"])
def test_each_part_is_watertight_and_lies_on_a_180_mm_bed(tmp_path, part):
    vertices = re.findall(r"vertex (.*)", openscad(tmp_path / "part.stl", part=f'"{part}"'))
    triangles = np.reshape(vertices, (-1, 3))
    edges = {(triangle[n], triangle[n - 1]) for triangle in triangles for n in range(3)}
    assert edges == {edge[::-1] for edge in edges}
    points = np.array([vertex.split() for vertex in vertices], float)
    assert points[:, 2].min() == pytest.approx(0, abs=0.01)
    assert np.ptp(points, axis=0).max() <= 180
