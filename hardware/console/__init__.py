"""The Pico console on a USB port: finding it, talking to it and flashing it."""
