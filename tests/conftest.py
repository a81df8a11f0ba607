import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support import Project

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real sites and records beside the checkout. It is other people's work, so a clone lacks it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the real sites are not in ../shared")
    return folder


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")
