"""The command line and the kiosk."""
