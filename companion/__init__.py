"""The games and how one is played: no screen and no devices."""
