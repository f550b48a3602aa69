"""The `companion` command."""

import sys

from companion.errors import BadFile


def main() -> None:
    try:
        if sys.argv[1:]:
            from ui.cli.commands import app

            app()
        else:
            # With nothing to parse, the parser is left out: it would be a quarter of the time to the home screen.
            from ui.cli.opening import open_kiosk

            open_kiosk()
    except BadFile as error:
        sys.exit(str(error))
