"""Notices for what comes without one."""

import re
from importlib import metadata
from pathlib import Path
from typing import Any

from bundling import ROOT, BuildError

_CITED_BY = {"LGPL-3.0": ["GPL-3.0"]}
"""The LGPL is written as a list of changes to the GPL."""


def standard_texts(*licences: str) -> dict[str, str]:
    names = [each for licence in licences for each in (licence, *_CITED_BY.get(licence, ()))]
    return {f"{name}.txt": _standard_text(name) for name in names}


def _standard_text(licence: str) -> str:
    spdx = Path(str(metadata.distribution("spdx").locate_file("spdx/data")))
    for folder in (ROOT / "packaging/licences", spdx):
        if (path := folder / f"{licence}.txt").is_file():
            text = path.read_text(encoding="utf-8")
            # SPDX marks the words that may vary.
            text = re.sub(r"<<var;.*?original=\s*(.*?);match=.*?>>", r"\1", text, flags=re.DOTALL)
            return re.sub(r"<<(begin|end)Optional.*?>>", "", text)
    raise BuildError(f"There is no text for the licence {licence}. Add it to packaging/licences.")


def of_metadata(wheel: metadata.Distribution, stated: str) -> dict[str, str]:
    """Of a choice of licences, the first is taken."""
    if not stated:
        raise BuildError(f"{wheel.name} has no licence text, and names no licence.")
    licence = stated.split(" OR ")[0].removesuffix("-only")
    fields = ("Author", "Author-email", "Home-page", "Project-URL")
    lines = [f"{field}: {value}" for field in fields for value in wheel.metadata.get_all(field) or ()]
    heading = f"{wheel.name} {wheel.version} is copyright its authors, and is used under {licence}."
    return {"NOTICE.txt": "\n".join([heading, "", *lines, ""]), **standard_texts(licence)}


def of_embedded(row: dict[str, Any], file: Path) -> dict[str, str]:
    """From a row of embedded.toml, for the first file that it matched."""
    parts = row.get("parts", [])
    lines = [f"{name}\n    Copyright {holders}\n    Licence: {licence}" for name, holders, licence in parts]
    paragraphs = [row["title"], row.get("note", ""), *lines, f"Source: {row['source']}"]
    texts = {"NOTICE.txt": "\n\n".join(filter(None, paragraphs)) + "\n"}
    if file.suffix == ".ttf":
        from ziafont import Font

        names = Font(str(file)).info.names
        texts["FROM-THE-FONT.txt"] = f"{names.copyright}\n\n{names.license}\n"
    return texts | standard_texts(*(licence for _, _, licence in parts))
