"""A name stays the text that was typed, wherever it is shown or sent."""

from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QAction, Qt, QTextDocument, QTextDocumentFragment, QTextTable
from PySide6.QtWidgets import QAbstractItemView, QGraphicsTextItem, QLabel, QWidget

from engine.workbook.bet import BetInputs, PayRow, Wager
from engine.workbook.data import DataInputs
from engine.workbook.deck import CardRow, DeckSheet, NamedGoal
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_events import EventsInputs
from engine.workbook.dice_rolls import RollCard, RollsInputs
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.gambling import GamblingSheet
from engine.workbook.infer import BayesInputs, InferInputs
from engine.workbook.loot import ItemGroup, LootInputs, SetInputs
from engine.workbook.odds import OddsInputs, Runner
from engine.workbook.slots import LinePay, SlotsInputs
from gui.tabs.dice.tab import DiceTab
from tests.gui.exports import copied, csv_rows, export, pdf_pages, svg_image

NAMES = ("=1+1", "@x", "-2+3", "<b>", "a|b", "50%_#", 'a\t"b"', "*c* &amp;")
TAGGED = "<u>Zq"
_DIE = f'd{{"{TAGGED}", "b"}}'
_DECK = DeckSheet(
    rows=(CardRow(TAGGED, "4", "draw 1", (f"{TAGGED}s",)),), goals=(NamedGoal(f'"{TAGGED}" >= 1', TAGGED),)
)
_BET = BetInputs((Wager(name=TAGGED, rows=(PayRow("chance", "7", label=TAGGED), PayRow("else"))),))
SHEETS = [
    ("dice", DiceSheet(rolls=RollsInputs((RollCard(TAGGED, _DIE), RollCard("other", _DIE))))),
    ("dice", DiceSheet("events", events=EventsInputs(_DIE, (f'roll == "{TAGGED}"', 'roll == "b"')))),
    *(("deck", replace(_DECK, view=view)) for view in ("deck", "tune", "advice")),
    ("distributions", DistributionsSheet("data", data=DataInputs.of(f"{TAGGED}\n1\n2\n4\n7"))),
    ("distributions", DistributionsSheet("infer", infer=InferInputs(bayes=BayesInputs(TAGGED)))),
    ("distributions", DistributionsSheet("formula", formula=_DIE)),
    *(("gambling", GamblingSheet(view, _BET)) for view in ("bet", "evening")),
    ("gambling", GamblingSheet("slots", slots=SlotsInputs((f"{TAGGED}, b",) * 3, "", (LinePay(3, TAGGED),)))),
    (
        "gambling",
        GamblingSheet("loot", loot=LootInputs("set", collection=SetInputs((ItemGroup(TAGGED, 2),)))),
    ),
    (
        "gambling",
        GamblingSheet("odds", odds=OddsInputs("market", runners=(Runner(TAGGED, "2"), Runner("b", "1.9")))),
    ),
]


def rendered(text):
    """What Qt shows of text for which it has to guess the format."""
    return QTextDocumentFragment.fromHtml(text).toPlainText() if Qt.mightBeRichText(text) else text


def everything_shown(window):
    for widget in window.findChildren(QWidget):
        yield from map(rendered, (widget.toolTip(), widget.whatsThis()))
        if isinstance(widget, QLabel):
            yield widget.text() if widget.textFormat() == Qt.TextFormat.PlainText else rendered(widget.text())
        if isinstance(widget, QAbstractItemView) and (model := widget.model()):
            for row in range(min(5, model.rowCount(widget.rootIndex()))):
                indexes = (model.index(row, column) for column in range(8))
                yield from (rendered(each.data(Qt.ItemDataRole.ToolTipRole) or "") for each in indexes)
    yield from (
        rendered(action.toolTip())
        for action in window.findChildren(QAction)
        if action.toolTip() != action.text()
    )
    for item in window.tab.results.plot.canvas.scene().items():
        if isinstance(item, QGraphicsTextItem):
            yield item.toPlainText()


def test_no_part_of_the_window_reads_a_name_as_html(whole_program):
    user = whole_program
    for name, sheet in SHEETS:
        user.window.desk.show_tab(name).edit("Name things", sheet)
        user.answer()
        user.go_to("Working")
        texts = list(everything_shown(user.window))
        assert any(TAGGED in text for text in texts)
        assert [text for text in texts if "Zq" in text.replace(TAGGED, "")] == [], sheet.view


@pytest.fixture
def user(open_tabs):
    user = open_tabs(DiceTab)
    user.tab.edit(
        "Name rolls", DiceSheet(rolls=RollsInputs(tuple(RollCard(name, "d4 - 3") for name in NAMES)))
    )
    user.answer()
    return user


def spaced(text):
    return " ".join(text.split())


def test_names_stay_text_in_files_and_negative_numbers_stay_numbers(user, tmp_path):
    for name in ("a.csv", "a.svg", "a.pdf"):
        export(user, tmp_path / name)
    headers, *rows = csv_rows(tmp_path / "a.csv")
    assert list(map(spaced, headers[1:])) == ["'=1+1", "'@x", "'-2+3", *map(spaced, NAMES[3:])]
    assert [row[:2] for row in rows] == [[str(result), "0.2500"] for result in range(-2, 2)]
    texts = [spaced(each.text or "") for each in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")]
    assert set(map(spaced, NAMES)) <= set(texts)
    assert not svg_image(tmp_path / "a.svg").isNull()
    report = " ".join(pdf_pages(tmp_path / "a.pdf"))
    assert all(f"{spaced(name)} d4 - 3" in report for name in NAMES)


def test_names_come_back_from_a_markdown_reader(user):
    document = QTextDocument()
    document.setMarkdown(copied(user, "Copy Table as Markdown"))
    table = next(frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable))
    headers = [
        table.cellAt(0, column).firstCursorPosition().block().text() for column in range(table.columns())
    ]
    assert headers == ["Result", *map(spaced, NAMES)]
