"""`python -m ui.report FILE` writes a report of the checks on stdin, so that the kiosk's process does no slow work."""

import sys
from pathlib import Path

import msgspec

from companion.errors import BadFile
from companion.files import home
from hardware.doctor import Check
from ui.report.archive import open_report
from ui.report.contents import collect_contents

if __name__ == "__main__":
    try:
        with open_report(Path(sys.argv[1])) as contents:
            contents |= collect_contents(home(), msgspec.json.decode(sys.stdin.read(), type=list[Check]))
    except BadFile as error:
        sys.exit(str(error))
