import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

from companion.engine.packs import OwnPacks
from companion.errors import BadFile
from companion.games import GAMES
from hardware.vision.board.printed import SEEDS
from tests.printouts import scissors
from ui.printing.papers import Paper

COMPANION = Path(sys.executable).with_name("companion")


def run(*words):
    no_display = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    return subprocess.run([COMPANION, "print", *words], capture_output=True, text=True, env=no_display, timeout=120)


def test_print_needs_no_display_and_takes_the_paper_in_any_case(tmp_path):
    done = run("station", "--out", tmp_path / "new" / "my set.pdf", "--paper", "Letter")
    document = pypdfium2.PdfDocument(tmp_path / "new" / "my set.pdf")
    assert f"Wrote {len(document)} pages" in done.stdout
    assert document[0].get_size() == (612, 792)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("chess",), "There is no game"),
        (("rum", "--paper", "a3"), "'a3' is not one of"),
        (("rum",), "it is a directory"),
    ],
)
def test_a_bad_request_names_its_cause(tmp_path, words, cause):
    done = run(*words, "--out", tmp_path)
    assert done.returncode
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(
    ("name", "cause"),
    [("pipe", "not a regular file"), ("file/set.pdf", "Not a directory"), ("loop", "links"), ("x" * 300, "too long")],
)
def test_a_bad_path_is_refused_and_left_as_it_was(tmp_path, name, cause):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    before = {path: path.lstat().st_mode for path in tmp_path.iterdir()}
    with pytest.raises(BadFile, match=cause):
        scissors("station").booklet.save(tmp_path / name, Paper.A4)
    assert {path: path.lstat().st_mode for path in tmp_path.iterdir()} == before


@pytest.mark.usefixtures("qapp")
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link.pdf").symlink_to("set.pdf")
    scissors("station").booklet.save(tmp_path / "link.pdf", Paper.A4)
    assert (tmp_path / "set.pdf").read_bytes().startswith(b"%PDF")


def test_the_kiosks_own_pack_is_printed_and_its_text_stays_text(home, tmp_path):
    (home / "packs").mkdir(parents=True)
    house = (SEEDS / "rum" / "pack.toml").read_text(encoding="utf-8")
    edited = house.replace("Anchor Rock", "<b>Zoë</b>").replace("Cactus Key", "back")
    (home / "packs" / "rum.toml").write_text(edited, encoding="utf-8")
    run("rum", "--out", tmp_path / "set.pdf")
    cover, _, tiles, *_ = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "set.pdf"))
    assert "Your own pack" in cover
    assert {"<b>Zoë</b>", "back"} <= set(tiles.split())


def test_the_pack_that_was_chosen_at_set_up_is_printed_and_a_wrong_one_is_left_alone(home, tmp_path):
    packs = OwnPacks(GAMES["rum"], home)
    house = (SEEDS / "rum" / "pack.toml").read_text(encoding="utf-8")
    (mine := packs.path_for("Mine")).parent.mkdir(parents=True)
    mine.write_text(house.replace("Anchor Rock", "Skerry"), encoding="utf-8")
    packs.choose("rum/Mine.toml")
    run("rum", "--out", tmp_path / "set.pdf")
    assert "Skerry" in pypdfium2.PdfDocument(tmp_path / "set.pdf")[2].get_textpage().get_text_range()
    mine.write_text("tiles = 3")
    assert "Mine.toml cannot be used" in run("rum", "--out", tmp_path / "other.pdf").stderr
    assert mine.exists()
    assert not (tmp_path / "other.pdf").exists()


def test_a_damaged_pack_is_named_and_nothing_is_printed_in_its_place(tmp_path):
    (tmp_path / "mine.toml").write_text("tiles = 3")
    done = run("rum", "--out", tmp_path / "set.pdf", "--pack", tmp_path / "mine.toml")
    assert done.returncode
    assert "mine.toml cannot be used" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["mine.toml"]


@pytest.mark.parametrize("output_name", ["mine.toml", "link.pdf", "rulebook.pdf"])
def test_the_output_never_replaces_the_pack_or_another_document(tmp_path, output_name):
    (tmp_path / "mine.toml").write_bytes((SEEDS / "station" / "pack.toml").read_bytes())
    (tmp_path / "link.pdf").symlink_to("mine.toml")
    (tmp_path / "rulebook.pdf").write_bytes(b"%PDF-1.4\n1 0 obj\n<< /Creator (Writer) >>\nendobj\n")
    expected_bytes = (tmp_path / output_name).read_bytes()
    result = run("station", "--pack", tmp_path / "mine.toml", "--out", tmp_path / output_name)
    assert (result.returncode, (tmp_path / output_name).read_bytes()) == (1, expected_bytes)
    assert "would replace" in result.stderr


@pytest.mark.usefixtures("qapp")
def test_an_earlier_printout_is_replaced(tmp_path):
    for paper in (Paper.A4, Paper.LETTER):
        scissors("station").booklet.save(tmp_path / "set.pdf", paper)
    assert pypdfium2.PdfDocument(tmp_path / "set.pdf")[0].get_size() == (612, 792)
