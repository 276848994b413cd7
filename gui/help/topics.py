"""Where help opens."""

from gui.help.manual import Place

LANGUAGE = Place("language.md")
SHORTCUTS = Place("shortcuts")
VIEWS = {
    "dice": {
        "rolls": Place("dice.md", "rolls"),
        "events": Place("dice.md", "events"),
        "grid": Place("dice-tools.md", "grid"),
        "repeat": Place("dice-tools.md", "repeat"),
        "find": Place("dice-tools.md", "find-dice"),
    },
    "deck": {
        "deck": Place("deck.md", "a-quick-question"),
        "tune": Place("deck-tuning.md", "tune"),
        "advice": Place("deck-tuning.md", "advice"),
        "playing cards": Place("deck.md", "playing-cards"),
    },
    "distributions": {
        "explore": Place("distributions.md", "explore"),
        "data": Place("data.md"),
        "infer": Place("infer.md"),
        "experiments": Place("experiments.md"),
        "formula": Place("distributions.md", "formula"),
    },
    "gambling": {
        "bet": Place("gambling.md", "the-pay-table"),
        "evening": Place("evening.md"),
        "poker": Place("games.md", "the-poker-view"),
        "slots": Place("slots-and-loot.md", "slots"),
        "loot": Place("slots-and-loot.md", "loot"),
        "odds": Place("gambling.md", "odds"),
    },
}
