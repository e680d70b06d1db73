"""The real programs that tests run against."""

import os
import shutil

import pytest


def require_program(name, package, *folders):
    """Its path. Without it a test is skipped, but not in CI, which installs them all."""
    found = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *folders]))
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed (Debian: {package})")
    return found
