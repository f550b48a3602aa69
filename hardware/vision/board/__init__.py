"""Reading a board: where it lies, its tiles and its pawns."""
