"""The examples in the engine's docstrings are run."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "engine").rglob("*.py"))
    if b">>> " in path.read_bytes()
]


@pytest.mark.parametrize("name", MODULES)
def test_examples_give_what_they_state(name):
    results = doctest.testmod(import_module(name), verbose=False)
    assert results.attempted and not results.failed
