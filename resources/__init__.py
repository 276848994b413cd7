"""Icons, the style sheet, examples, presets and games."""

from pathlib import Path


def manual_folder() -> Path:
    """An installed or packaged program carries a copy of the checkout's docs/."""
    here = Path(__file__).parent
    return here / "manual" if (here / "manual").is_dir() else here.parent / "docs"
