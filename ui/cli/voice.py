"""The command that fetches the kiosk's voice."""

import typer

app = typer.Typer()


@app.command()
def voice() -> None:
    """Fetch the voice (64 MB) from huggingface.co, so that the kiosk can speak."""
    from companion.files import home
    from hardware.voice.speech import Voice, fetch

    folder = home() / "voice"
    fetch(folder)
    Voice(folder).samples("Ready.")
    print(f"The voice is ready in {folder}.")
