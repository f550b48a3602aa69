"""A rendered table with bots round it, which the kiosk sees only through its camera code."""
