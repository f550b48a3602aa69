"""Parts that any game or screen can draw."""
