"""`companion print` by itself, which the kiosk runs as a process of its own so that its screen stays live."""

import sys

from companion.errors import BadFile
from ui.cli.printing import app

try:
    app()
except BadFile as error:
    sys.exit(str(error))
