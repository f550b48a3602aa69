"""The commands that read dice from files."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from companion.devices import Region, SeenDie
from companion.errors import BadFile
from hardware.cameras import VideoEnded
from hardware.vision.taught import TaughtSet

app = typer.Typer()

# Typer cannot read an alias made with the `type` statement.
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Out = Annotated[Path, typer.Option(metavar="FILE", readable=False, help="Where to save the taught set.")]
Taught = Annotated[
    Path | None,
    typer.Option("--set", metavar="FILE", readable=False, help="Read the faces of this taught set, not pips."),
]


@app.command()
def read_dice(
    images: Annotated[list[Path], typer.Argument(readable=False, help="Photographs, or directories of them.")],
    taught: Taught = None,
    annotate: Annotated[Path | None, typer.Option(metavar="DIR", help="Save pictures of what was seen here.")] = None,
    json: Json = False,
) -> None:
    """Read the dice in photographs."""
    from hardware.vision.image_files import list_images, load_picture, save_annotated
    from hardware.vision.reader import DiceReader

    reader = DiceReader(TaughtSet.load(taught) if taught else None)
    image_paths: list[Path] = []
    errors: list[str] = []
    for path in images:
        try:
            image_paths += list_images(path)
        except BadFile as error:
            errors.append(str(error))
    input_paths = set(map(os.path.realpath, image_paths))
    for number, path in enumerate(image_paths, 1):
        try:
            picture = load_picture(path)
            dice, name = reader.read(picture), typer.format_filename(path)
            typer.echo(_for_programs(dice, image=name) if json else f"{name}: {_for_people(dice)}")
            if annotate:
                output_path = annotate / f"{number:03}-{path.stem}.jpg"
                if os.path.realpath(output_path) in input_paths:
                    raise BadFile(f"The annotation {output_path} cannot be written: it would replace an input.")
                save_annotated(picture, dice, output_path)
        except BadFile as error:
            errors.append(str(error))
    if errors:
        raise BadFile("\n".join(errors))


@app.command()
def read_throws(
    video: Annotated[Path, typer.Argument(readable=False, help="A film of the tray from a camera that stands still.")],
    taught: Taught = None,
    json: Json = False,
) -> None:
    """Report each throw in a video, once."""
    from hardware.cameras.video import VideoFile
    from hardware.vision.reader import DiceReader
    from hardware.vision.watching import Watch

    watch = Watch(DiceReader(TaughtSet.load(taught) if taught else None), Region())
    dice: Sequence[SeenDie] = ()
    with closing(VideoFile(video, speed=None)) as camera:
        with suppress(VideoEnded):
            while True:
                if throw := watch.see(camera.read(watch.pause)):
                    dice, frame = throw.dice, throw.frame
                    typer.echo(_for_programs(dice, frame=frame) if json else f"Frame {frame}: {_for_people(dice)}")
        if camera.is_damaged:
            raise BadFile(f"The video {video} cannot be read to its end: it is damaged or cut short.")
    if not (dice or json):
        typer.echo("No throws.")


@app.command()
def teach_dice(
    lessons: Annotated[Path, typer.Argument(readable=False, help="A .jsonl file of pictures and the faces in them.")],
    out: Out,
    json: Json = False,
) -> None:
    """Learn the faces of any die from photographs."""
    from hardware.vision.files import teach_from

    taught = teach_from(lessons)
    taught.save(out)
    if json:
        typer.echo(
            msgspec.json.encode({"lessons": len(taught.lessons), "faces": taught.faces, "alike": taught.alike()})
        )
        return
    typer.echo(f"Lessons: {len(taught.lessons)}. Faces: {', '.join(taught.faces)}.")
    for one, other in taught.alike():
        typer.echo(f"The faces {one} and {other} look alike.")


def _for_programs(dice: Sequence[SeenDie], **more: object) -> bytes:
    fields = [name for name in SeenDie.__struct_fields__ if name != "crop"]
    return msgspec.json.encode({**more, "dice": [{name: getattr(die, name) for name in fields} for die in dice]})


def _for_people(dice: Sequence[SeenDie]) -> str:
    said = [
        f"{die.colour} {die.face}" if die.sure else f"{die.colour} {die.face} (unsure: {die.doubt})" for die in dice
    ]
    return ", ".join(said) or "no dice"
