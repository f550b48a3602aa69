"""How any game is played: prompts, answers, secrets, undo and saves."""
