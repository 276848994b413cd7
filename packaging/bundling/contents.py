"""Oddsmith's own share of the bundle."""

from pathlib import Path

from bundling import ROOT

_PACKAGES = ("engine", "gui", "resources")


def sources() -> list[Path]:
    return sorted(path for package in _PACKAGES for path in (ROOT / package).rglob("*.py"))


def modules() -> list[str]:
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources())
    return [name.removesuffix(".__init__") for name in names]


def data() -> list[tuple[Path, Path]]:
    """Each file that is not code, with its folder in the bundle."""
    places = {**{package: package for package in _PACKAGES}, "docs": "resources/manual"}
    return [
        (path, place / path.parent.relative_to(ROOT / folder))
        for folder, place in places.items()
        for path in sorted((ROOT / folder).rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]
