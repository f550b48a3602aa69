"""The kiosk's voice and sounds."""

import os

# PortAudio reads this as it starts. Without ALSA's plug layer, a 48 kHz USB speaker refuses the voice's 22,050 Hz.
os.environ.setdefault("PA_ALSA_PLUGHW", "1")
