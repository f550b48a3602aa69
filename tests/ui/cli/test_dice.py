import json
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image
from typer.testing import CliRunner

from companion.errors import BadFile
from hardware.vision.training.scenes import Die
from hardware.vision.training.tray import ORANGE, Studio
from tests.support.videos import write_video
from tests.throws import RATE, RenderedTray
from ui.cli.dice import app

PHOTOS = Path(__file__).parents[4] / "shared" / "photos"
needs_photos = pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photographs are not in ../shared/photos")


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def ask(*words):
    return [json.loads(line) for line in run(*words, "--json").splitlines()]


def faces(answer):
    return sorted(die["face"] for die in answer["dice"])


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def photo():
    studio = Studio(seed=1, side=320, size=44)
    make = studio.pip_dice()
    picture = studio.picture([Die(studio.pose(80, 60), make, 1), Die(studio.pose(230, 150), make, 5)])
    return Image.fromarray(picture[:240, :, ::-1])


def test_dice_are_printed_for_people_and_for_programs(photo):
    photo.save("a.jpg")
    assert run("read-dice", "a.jpg") == "a.jpg: white 2, white 6\n"
    die = ask("read-dice", "a.jpg")[0]["dice"][0]
    assert (die["face"], die["sure"], die["x"], die["y"]) == (
        "2",
        True,
        pytest.approx(80, abs=3),
        pytest.approx(60, abs=3),
    )
    assert "crop" not in die


def test_a_picture_as_phones_save_it_reads_the_same(photo):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo.rotate(90, expand=True).save("sideways.jpg", exif=exif)
    photo.convert("RGBA").save("alpha.png")
    photo.convert("L").save("dés à jouer.jpg")
    photo.resize((8000, 6000), Image.Resampling.NEAREST).save("48.jpg")
    answers = ask("read-dice", "sideways.jpg", "alpha.png", "dés à jouer.jpg", "48.jpg")
    assert [faces(answer) for answer in answers] == [["2", "6"]] * 4
    assert [answer["dice"][0]["x"] for answer in answers] == pytest.approx([80, 80, 80, 2000], rel=0.04)


def test_annotate_saves_each_picture_even_if_two_share_a_name(photo):
    photo.save("a.jpg")
    photo.save("a.png")
    run("read-dice", "a.jpg", "a.png", "--annotate", "seen")
    assert sorted(path.name for path in Path("seen").iterdir()) == ["001-a.jpg", "002-a.jpg"]
    assert cv2.absdiff(cv2.imread("seen/001-a.jpg"), cv2.imread("a.jpg")).max() > 100


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("gone.jpg", "No such file"),
        ("words.jpg", "not a JPEG"),
        ("half.jpg", "truncated"),
        ("vast.png", "65 megapixels"),
    ],
)
def test_a_picture_that_cannot_be_read_is_named_quietly(photo, capfd, name, why):
    photo.save("whole.jpg")
    Path("half.jpg").write_bytes(Path("whole.jpg").read_bytes()[:2000])
    Path("words.jpg").write_text("no picture")
    if name == "vast.png":
        Image.new("1", (10_000, 10_000)).save(name)
    with pytest.raises(BadFile, match=f"{name}.*{why}"):
        run("read-dice", name)
    assert capfd.readouterr().err == ""


def test_heic_is_read(photo):
    pillow_heif.from_pillow(photo).save("a.heic", quality=90)
    assert faces(ask("read-dice", "a.heic")[0]) == ["2", "6"]


@pytest.mark.parametrize(
    ("name", "dtype", "scale", "offset"),
    [
        ("16-bit.pgm", "<u2", 257, 0),
        ("big-endian.tif", ">u2", 257, 0),
        ("12-bit.png", "<u2", 16, 0),
        ("signed.tif", "<i4", 257, -32768),
        ("32-bit.tif", "<i4", 2**23, 0),
        ("float.tif", "<f4", 1 / 255, 0),
    ],
)
def test_greyscale_of_any_bit_depth_is_read(photo, name, dtype, scale, offset):
    Image.fromarray((np.array(photo.convert("L"), float) * scale + offset).astype(dtype)).save(name)
    dice = ask("read-dice", name)[0]["dice"]
    assert [(die["face"], die["colour"], die["sure"]) for die in dice] == [("2", "white", True), ("6", "white", True)]


def test_bad_files_are_reported_and_the_others_are_read(photo):
    photo.save("a.jpg")
    Path("text.jpg").write_text("no image")
    Path("empty").mkdir()
    result = CliRunner().invoke(app, ["read-dice", "a.jpg", "text.jpg", "empty", "missing.jpg", "a.jpg"])
    assert (result.exit_code, result.stdout) == (1, "a.jpg: white 2, white 6\n" * 2)
    assert sorted(line.split()[2] for line in str(result.exception).splitlines()) == [
        "empty",
        "missing.jpg",
        "text.jpg",
    ]


def test_a_directory_stands_for_its_images(photo):
    Path("photos/nested.jpg").mkdir(parents=True)
    for name in ("b.JPG", "a.png"):
        photo.save(f"photos/{name}")
    for name in ("notes.txt", "._a.png", "rules.pdf"):
        Path("photos", name).write_text("no image")
    assert [Path(answer["image"]).name for answer in ask("read-dice", "photos")] == ["a.png", "b.JPG"]


def test_an_annotation_replaces_only_an_earlier_annotation_that_is_no_input(photo):
    photo.save("a.jpg")
    for _ in range(2):
        run("read-dice", "a.jpg", "--annotate", ".")
    with pytest.raises(BadFile, match="would replace an input"):
        run("read-dice", "a.jpg", "001-a.jpg", "--annotate", Path.cwd())
    photo.save("001-a.jpg")
    with pytest.raises(BadFile, match="would replace a file"):
        run("read-dice", "a.jpg", "--annotate", ".")
    assert Path("001-a.jpg").read_bytes() == Path("a.jpg").read_bytes()


def test_throws_are_read_from_a_video_that_stores_each_rest_as_one_frame():
    tray, images, timestamps_ms = RenderedTray(), [], []
    for pips in (1, 2, 3):
        tray.throw(pips)
    for index in range(120):
        image = tray.read().picture
        if not images or cv2.absdiff(image, images[-1]).max() > 40:
            images.append(image)
            timestamps_ms.append(index * 1000 // RATE)
    write_video(Path("throws.mkv"), [*images, images[-1]], [*timestamps_ms, 5000])
    assert len(images) < 60
    assert [faces(answer) for answer in ask("read-throws", "throws.mkv")] == [["1"], ["2"], ["3"]]


def test_each_throw_in_a_video_is_printed_once():
    tray, film = RenderedTray(), cv2.VideoWriter("film.avi", cv2.VideoWriter.fourcc(*"MJPG"), RATE, (256, 256))
    tray.throw(3)
    tray.throw(3, 5)
    for _ in range(75):
        film.write(tray.read().picture)
    film.release()
    assert [faces(answer) for answer in ask("read-throws", "film.avi")] == [["3"], ["3", "5"]]

    whole = Path("film.avi").read_bytes()
    Path("half.avi").write_bytes(whole[: len(whole) // 2])
    with pytest.raises(BadFile, match=r"half\.avi cannot be read to its end"):
        run("read-throws", "half.avi")


@pytest.fixture
def symbols():
    studio = Studio(seed=1, side=320, size=50)
    make = studio.combat_dice(ORANGE)
    Path("lessons").mkdir()
    for name, dice in {
        "one": [(150, 2, 0)],
        "two": [(80, 0, 1), (230, 1, 2)],
        "test": [(90, 2, 4), (220, 1, 5)],
    }.items():
        picture = studio.picture([Die(studio.pose(x, 160, turn), make, side) for x, side, turn in dice])
        cv2.imwrite(f"lessons/{name}.png", picture)

    def teach(*lines):
        Path("lessons/all.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return run("teach-dice", "lessons/all.jsonl", "--out", "combat")

    return teach


def test_a_die_is_taught_from_files(symbols):
    taps = [{"face": "slash", "x": 70, "y": 170}, {"face": "shot", "x": 235, "y": 150}]
    said = symbols({"image": "one.png", "dice": [{"face": "block"}], "note": 1}, {"image": "two.png", "dice": taps})
    assert said == "Lessons: 3. Faces: block, slash, shot.\n"
    assert faces(ask("read-dice", "--set", "combat", "lessons/test.png")[0]) == ["block", "shot"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ({"image": "one.png"}, "line 1.*dice"),
        ({"image": "one.png", "dice": []}, "names no die"),
        ({"image": "gone.png", "dice": [{"face": "A"}]}, "gone.png cannot be read"),
        ({"image": "two.png", "dice": [{"face": "A"}, {"face": "B"}]}, "line 1, the die A needs both x and y"),
        ({"image": "two.png", "dice": [{"face": "A"}]}, "line 1, two.png shows 2 dice"),
        ({"image": "one.png", "dice": [{"face": "A", "x": 20, "y": 20}]}, "line 1, no die was found at 20, 20"),
    ],
)
def test_a_bad_lesson_is_named_and_nothing_is_saved(symbols, line, why):
    with pytest.raises(BadFile, match=why):
        symbols(line)
    assert not Path("combat").exists()


@pytest.mark.parametrize(
    "output_name", ["lessons/all.jsonl", "lessons/../lessons/one.png", "symbolic", "hard", "lessons/test.png"]
)
def test_the_output_never_replaces_an_input_or_a_file_of_another_kind(symbols, output_name):
    symbols({"image": "one.png", "dice": [{"face": "block"}]})
    Path("symbolic").symlink_to("lessons/all.jsonl")
    Path("hard").hardlink_to("lessons/all.jsonl")
    expected_bytes = Path(output_name).read_bytes()
    with pytest.raises(BadFile, match="would replace"):
        run("teach-dice", "lessons/all.jsonl", "--out", output_name)
    assert Path(output_name).read_bytes() == expected_bytes


def test_an_earlier_set_is_replaced_through_a_link_and_its_neighbours_are_kept(symbols):
    Path("combat").symlink_to("target")
    Path("target.new").write_text("notes")
    for face in ("block", "shield"):
        symbols({"image": "one.png", "dice": [{"face": face}]})
    assert json.loads(Path("target").read_text())["lessons"][0]["face"] == "shield"
    assert Path("target.new").read_text() == "notes"


def test_every_bad_lesson_is_reported(symbols):
    with pytest.raises(BadFile, match=r"(?s)first\.png.*line 1.*second\.png.*line 3"):
        symbols(*({"image": f"{name}.png", "dice": [{"face": "A"}]} for name in ("first", "one", "second")))
    assert not Path("combat").exists()


def cases(name):
    return [json.loads(line) for line in (PHOTOS / name / "test.jsonl").read_text().splitlines()]


@needs_photos
def test_real_photographs_from_above_are_read():
    some = cases("pips-overhead")[::3]
    answers = ask("read-dice", *(PHOTOS / "pips-overhead" / case["image"] for case in some))
    assert sum(faces(answer) != faces(case) for answer, case in zip(answers, some, strict=True)) <= 1


@needs_photos
def test_a_real_numeral_die_is_taught_and_read():
    folder, some = PHOTOS / "dice-numerals", cases("dice-numerals")[::3]
    run("teach-dice", folder / "teach.jsonl", "--out", "numerals")
    answers = ask("read-dice", "--set", "numerals", *(folder / case["image"] for case in some))
    assert [faces(answer) for answer in answers] == [faces(case) for case in some]


@needs_photos
def test_a_real_throw_among_moving_hands_is_reported_once_and_promptly():
    case = cases("throws")[0]
    [throw], [answer] = case["throws"], ask("read-throws", PHOTOS / "throws" / case["video"])
    assert faces(answer) == throw["faces"]
    assert 0 <= answer["frame"] - throw["rest"][0] <= 9
