from importlib import metadata
from importlib.util import find_spec

import pytest
from bundling import BuildError, notices

needs_texts = pytest.mark.skipif(not find_spec("spdx"), reason="needs the package group")


def shipped(wheel, name):
    return (name, str(metadata.distribution(wheel).locate_file(name)), "DATA")


@needs_texts
def test_wheels_without_a_text_and_the_fonts_in_wheels_get_notices(tmp_path):
    entries = [
        shipped("lark", "lark/lark.py"),
        shipped("PySide6-Essentials", "PySide6/__init__.py"),
        shipped("ziafont", "ziafont/fonts/DejaVuSans.ttf"),
        shipped("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf"),
        ("json", find_spec("json").origin, "PYMODULE"),
    ]
    notices.write(entries, tmp_path)
    for name, words in {
        "lark/LICENSE": "Erez Shinan",
        "pyside6-essentials/LGPL-3.0.txt": "LESSER GENERAL PUBLIC LICENSE",
        "pyside6-essentials/GPL-3.0.txt": "GNU GENERAL PUBLIC LICENSE",
        "dejavu-sans/FROM-THE-FONT.txt": "Permission is hereby granted",
        "stix-two-math/OFL-1.1.txt": "SIL OPEN FONT LICENSE",
        "python/LICENSE.txt": "PYTHON SOFTWARE FOUNDATION",
        "README.txt": "ziamath/",
    }.items():
        assert words in (tmp_path / name).read_text(encoding="utf-8")


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(BuildError, match=r"libstray\.so .* no licence notice"):
        notices.notices_for([("libstray.so", str(tmp_path / "libstray.so"), "BINARY")])


@pytest.mark.parametrize("name", ["lark.libs/libnew-12ab.so.1", "lark/New.ttf"])
def test_a_wheels_licence_does_not_cover_a_library_or_font_inside_it(name):
    with pytest.raises(BuildError, match="no licence notice"):
        notices.notices_for([(name, *shipped("lark", "lark/lark.py")[1:])])


@pytest.mark.parametrize("name", ["libreadline.so.8", "lib-dynload/readline.cpython-311.so", "libgdbm.so.6"])
def test_code_under_the_gpl_stops_the_build(name):
    with pytest.raises(BuildError, match="under the GPL"):
        notices.notices_for([(name, find_spec("json").origin, "BINARY")])
