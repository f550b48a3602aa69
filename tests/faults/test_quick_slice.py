import subprocess
import sys
from pathlib import Path

from companion.games import GAMES


def test_a_slice_of_every_fault_in_every_game_finds_nothing():
    # It forks, which is safe only in a process of its own.
    command = [sys.executable, "-m", "tests.faults", "--quick"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.endswith("\n0 faults\n"), done.stdout + done.stderr
    assert done.stdout.count(" s of CPU)") == 11 * len(GAMES)
