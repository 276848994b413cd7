import pytest

from engine.core.errors import InputError
from engine.deck.lists.card_names import artwork_notes, look_up, with_names
from engine.deck.lists.reading import read_list
from tests.engine.deck.lists.samples import card_database

LISTED = read_list("#main\n89631139\n89631142\n295517\n22702055\n23995346\n777777\n5405695\n5405694")


def named(path):
    listed = with_names(LISTED, look_up(path, [entry.code for entry in LISTED.entries]))
    return [(entry.name, entry.copies, entry.zone, *entry.tags) for entry in listed.entries]


def test_artworks_merge_but_cards_that_borrow_a_name_do_not(tmp_path):
    path = card_database(
        tmp_path / "my #1 cards 100%25.cdb",
        (89631139, "White Dragon", 0, 0x11),
        (89631142, "White Dragon", 89631139, 0x11),
        (295517, "Ocean", 22702055, 0x80002),
        (22702055, "Umi", 0, 0x80002),
        (23995346, "Ultimate Dragon", 0, 0x41),
        (5405695, "Soldier, normal", 5405694, 0x11),
        (5405694, "Soldier", 0, 0x81),
    )
    before = path.read_bytes()
    assert named(path) == [
        ("White Dragon", 2, "main", "Monster"),
        ("Ocean", 1, "main", "Spell"),
        ("Umi", 1, "main", "Spell"),
        ("Ultimate Dragon", 1, "extra", "Monster"),
        ("777777", 1, "main"),
        ("Soldier, normal", 1, "main", "Monster"),
        ("Soldier", 1, "main", "Monster"),
    ]
    assert [look_up(path, [code])[code].code for code in ("89631142", "295517", "5405695")] == [
        "89631139", "295517", "5405695",
    ]  # fmt: skip
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_folder_of_databases(tmp_path):
    (deep := tmp_path / "repositories" / "delta").mkdir(parents=True)
    card_database(tmp_path / "cards.cdb", (295517, "Ocean", 0, 2))
    card_database(deep / "new.cdb", (777777, "Newcomer", 0, 4))
    (tmp_path / "broken.cdb").write_text("not SQLite, though long enough to be taken for it" * 5)
    assert {("Ocean", 1, "main", "Spell"), ("Newcomer", 1, "main", "Trap")} < set(named(tmp_path))


def test_what_is_no_database_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no"):
        named(tmp_path)
    with pytest.raises(InputError, match="no card database at"):
        named(tmp_path / "cards.cdb")
    (tmp_path / "cards.cdb").write_text("words")
    with pytest.raises(InputError, match="could not be read"):
        named(tmp_path / "cards.cdb")


def test_near_passcodes_are_pointed_out():
    assert "as near as 89631139, 89631142 may" in artwork_notes(LISTED)[0]
