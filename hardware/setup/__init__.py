"""Making a Raspberry Pi start the kiosk at boot."""
