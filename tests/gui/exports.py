"""Exporting through the menus, and reading the files back with other programs."""

import csv
import subprocess

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tests.gui.menus import from_menu_bar

_COMMANDS = {
    ".csv": "Export Table as CSV…",
    ".png": "Export Plot as PNG…",
    ".svg": "Export Plot as SVG…",
    ".pdf": "Export Report as PDF…",
}


def export(user, path, on_other_dialog=lambda dialog: None):
    """Returns the folder that the dialog opened in."""
    folders = []

    def respond():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog):
            folders.append(dialog.directory().path())
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
        elif dialog:
            on_other_dialog(dialog)

    user.wait()
    timer = QTimer(interval=10)
    timer.timeout.connect(respond)
    timer.start()
    from_menu_bar(user, "File", _COMMANDS[path.suffix])
    timer.stop()
    return folders[0] if folders else None


def copied(user, command):
    QApplication.clipboard().clear()
    from_menu_bar(user, "Edit", command)
    return QApplication.clipboard().text()


def notice(user):
    return user.results.notice.text() if user.results.notice.isVisible() else ""


def csv_rows(path, between=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=between))


def pdf_pages(path):
    """The text of each, with single spaces."""
    text = _run("pdftotext", "-layout", "-enc", "UTF-8", path, "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def pdf_image(path, page=1):
    return QImage.fromData(_run("pdftoppm", "-png", "-r", "96", "-f", str(page), "-l", str(page), path))


def svg_image(path):
    return QImage.fromData(_run("rsvg-convert", path))


def where(image, colour):
    """Row by row, whether each pixel has this colour."""
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())
    return pixels == QColor(colour).rgba()


def _run(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout
