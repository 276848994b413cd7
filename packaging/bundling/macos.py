"""The application bundle."""

import shutil
import subprocess
from pathlib import Path

from bundling import MIME_TYPE, VERSION

APP = "Oddsmith.app"
IDENTIFIER = "app.oddsmith.Oddsmith"
_WORKBOOK = "app.oddsmith.workbook"
INFO = {
    # PyInstaller would take these two from the command-line program.
    "CFBundleExecutable": "oddsmith",
    "LSBackgroundOnly": False,
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "LSApplicationCategoryType": "public.app-category.education",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Oddsmith workbook",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "oddsmith.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_WORKBOOK],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _WORKBOOK,
            "UTTypeDescription": "Oddsmith workbook",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["odds"], "public.mime-type": MIME_TYPE},
        }
    ],
}


def finish_app(app: Path, licences: Path) -> None:
    # Only code may lie beside the programs, so the notices are linked from there.
    shutil.copytree(licences, app / "Contents/Resources/licences")
    (app / "Contents/MacOS/licences").symlink_to("../Resources/licences")
    # Adding files broke the seal, and Apple's processors run nothing without one.
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], check=True)
