"""These tests run on the Pi's interpreter and wheels, which `make test-arm` emulates."""

import platform
import sys

import pytest


@pytest.fixture(autouse=True, scope="session")
def require_pi_interpreter():
    assert (platform.machine(), sys.version_info[:2]) == ("aarch64", (3, 13)), "run tests/arm with `make test-arm`"
