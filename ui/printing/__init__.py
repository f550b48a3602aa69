"""Print-outs: each game's house set as a PDF, and what the camera is told about it."""
