import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def applying_here(lines):
    requirements = [Requirement(line) for line in lines if not line.startswith("#")]
    return {canonicalize_name(each.name): each for each in requirements if not each.marker or each.marker.evaluate()}


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("requirements.txt", PROJECT["dependencies"]),
        ("requirements-dev.txt", PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]),
    ],
)
def test_the_pins_satisfy_pyproject(file, wanted):
    pins = applying_here((ROOT / file).read_text().splitlines())
    unmet = [
        str(requirement)
        for name, requirement in applying_here(wanted).items()
        if name not in pins or str(pins[name].specifier).removeprefix("==") not in requirement.specifier
    ]
    assert unmet == [], "run scripts/pin"
