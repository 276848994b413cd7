# One folder with both programs, for any of the three systems. Run it through build.py.
# A folder, not one file: Qt and FLINT are under the LGPL, so they must stay replaceable.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from bundling import ROOT, contents, finishing, icons, macos, notices, trimming

WORK = Path(workpath)
QT_HOOK = "pyi_rth_pyside6"

trimming.check_imports(contents.sources())
data = [*contents.data(), *copy_metadata("oddsmith")]
for package in ("ziamath", "ziafont", "latex2mathml"):
    data += collect_data_files(package)
analysis = Analysis(
    [ROOT / "packaging/entry.py"],
    pathex=[ROOT],
    # Jobs and tabs are imported by name, and FLINT's compiled modules import each other.
    hiddenimports=[
        *contents.modules(),
        *collect_submodules("flint", lambda name: ".test" not in name),
        "ziamath.fonts",
        "ziafont.fonts",
    ],
    datas=data,
    excludes=trimming.LEFT_OUT_MODULES + (trimming.UNUSED_ON_LINUX if sys.platform == "linux" else []),
)
files = trimming.kept([*analysis.binaries, *analysis.datas], sys.platform)
notices.write([*analysis.scripts, *analysis.pure, *files], WORK / "licences")

# entry.py runs Qt's hook, in the window's process only.
scripts = [script for script in analysis.scripts if script[0] != QT_HOOK]
qt_hook = [(name, source, "PYMODULE") for name, source, _ in analysis.scripts if name == QT_HOOK]
archive = PYZ([*analysis.pure, *qt_hook])
icon = icons.for_executable(WORK, sys.platform)


def program(name, *, console):
    options = [("X utf8=1", None, "OPTION")]
    return EXE(archive, scripts, options, exclude_binaries=True, name=name, console=console, icon=icon)


folder = COLLECT(
    program("oddsmith", console=False), program("oddsmith-cli", console=True), files, name="oddsmith", upx=False
)
finishing.finish_folder(Path(folder.name), WORK / "licences")
if sys.platform == "darwin":
    app = BUNDLE(folder, name=macos.APP, icon=icon, bundle_identifier=macos.IDENTIFIER, info_plist=macos.INFO)
    macos.finish_app(Path(app.name), WORK / "licences")
