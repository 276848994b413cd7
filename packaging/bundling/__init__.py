"""The steps of packaging/build.py and packaging/oddsmith.spec."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = PROJECT["version"]
MIME_TYPE = "application/x-oddsmith"

Entry = tuple[str, str, str]
"""As PyInstaller lists what it ships: the name in the bundle, where it comes from, and its kind."""


class BuildError(SystemExit):
    """Ends the build with a message and no traceback."""
