"""A grammar for each of our own languages, in the form of `tests.engine.programs`."""

from engine.core.family_forms import FORMS
from engine.forms.sheet_examples import SHEET_EXAMPLES
from engine.formula.vocabulary import BUILT_INS
from tests.engine.deck.lists.samples import SAMPLES
from tests.engine.programs import GRAMMARS, write
from tests.fuzz.mutating import mutated

_LAWS = [f"{name}({', '.join(form.defaults)})" for name, form in FORMS.items()]
CALLS = {
    "program": [
        "<usage>", "<usage>", "<sheet>", "<sheet>", "<question>", "<question>", "X = <law>\n<about>",
        "<roll>",
        "<roll>", "n = 3\np = 35%\n(n)d6 + bernoulli(p)", "f := (a, b) -> a * b\nHit: f(2, d4) # note",
        "h = cards(2)\nP(count(rank(h) in 11..13) >= 1)", "roll == 7 or count(roll >= 5) >= 2",
        "roll[1] == 6",
    ],
    "usage": [each.usage for each in BUILT_INS.values()],
    "sheet": [text for group in SHEET_EXAMPLES.values() for text in group.values()],
    "law": [*_LAWS, "density(x^2 * (1 - x) : x = 0..1)"],
    "question": ["<law>", "P(<law> > 2)", "E(<law>)", "sd(2 * <law> + 1)", "quantile(<law>, 1/4)"],
    "about": ["P(1 < X <= 2 given X > 0)", "floor(X) + d4", "X + <law>", "P(X > <law>)", "max(X, 1)"],
    "roll": [
        "2d6 + 3", "4d6kh3", "2d20kl1 - d4", "3d6!", "5d10cs>=8df1", "2d6ro<=2min2", "4dF", "d{1: 2, 3: 4}",
        'symbols(2d{"S": 1, "A": 2}, "S")', "P(d20 + 5 >= 15)", "3 coins", "cards(2, 1)", "draw(6, d49)",
    ],
}  # fmt: skip

_PASTED = {
    "n": ["1", "2", "3", "4"],
    "die": ["d6", "2d6", "4d4", "d20", "4dF", "d%", "(1+1)d4", "2d(2*2)"],
    "dice": ["<die>", "<die><modifier>", "<die><modifier>", "|", "<die><modifier><modifier>"],
    "sum": [
        "<dice>", "<n>", "<extra>", "|", "<sum> + <sum>", "<sum>-<n>", "(<sum>)*<n>", "<sum>/<n>", "<group>",
    ],
}  # fmt: skip
PASTED = {
    "roll20": _PASTED | {
        "program": ["<sum>", "/r <sum>", "/gmroll <sum> to hit", "Hit [[<sum>]] for [[<sum>]]"],
        "modifier": [
            "kh<n>", "k<n>", "dl<n>", "d<n>", "!", "!!", "!p", "!><n>", "r<n>", "ro<<n>", "r1r2", "><n>",
            ">3f1", "=<n>", "cs>5", "cf1", "s", "sd", "m", "mt", "mt3>2", "[fire]",
        ],
        "extra": ["@{str}", "@{a|b}", "?{Bonus|2}", "?{Way|One,1|Two,2}", "[[d4]]", "2**2", "7%3"],
        "group": ["{<sum>, <sum>}kh1", "{<sum>}>3", "{<sum>,<sum>}>3f1", "{<dice>+<dice>}k2", "floor(<sum>)"],
    },
    "foundry": _PASTED | {
        "program": ["<sum>", "/r <sum> # hit", "[[/r <sum>]]{Hit}", "[[<sum>]]"],
        "modifier": [
            "kh", "kl<n>", "dh<n>", "x", "xo", "x<n>>4", "x>=5", "r<n>", "rr<<n>", "r2<3", "min<n>", "max<n>",
            "cs>=<n>", "cf<<n>", "df=1", "sf<3", "ms>10", "even", "odd", "[fire]",
        ],
        "extra": ["@abilities.str.mod", "@prof", "2dc", "3dcc1", "(@level)d4", "7%3"],
        "group": [
            "{<sum>, <sum>}kh", "{<sum>,<sum>}cs>3", "max(<sum>, <n>)", "Math.floor(<sum>)", "abs(<sum>)",
        ],
    },
    "avrae": _PASTED | {
        "program": [
            "<sum>", "!r <sum> adv", "!r <sum> Attack", "!rr <n> <sum>", "!rrr <n> <sum> 10", "<sum> >= <n>",
        ],
        "modifier": [
            "kh<n>", "kl<n>", "ph<n>", "p<n>", "k><n>", "rr<n>", "ro<<n>", "rol1", "ra<n>", "e<n>", "e>3",
            "mi<n>", "ma<n>", " [fire]",
        ],
        "extra": ["7//2", "7%3", "-1.5", "{proficiencyBonus}", "()"],
        "group": ["(<sum>, <sum>)kh1", "(<sum>,)", "(<sum>, <sum>, <sum>)p<2", "(<sum>)kh1"],
    },
}  # fmt: skip

DECK = {
    "n": ["0", "1", "1", "2", "3"],
    "name": ["Ash", "Imp", '"Key card"', "Pot", "Land", "Spell"],
    "count": [
        "<name>", "<name>", "left(<name>)", "aside(<name>)", "names(<name>)", "|", "<count> + <count>",
        "<n> * <count>", "(<count> - <n>) / 2", "min(<count>, <n>)", "max(<count>, <count>)",
        "mod(<count>, 2)",
        "floor(<count> / 2)", "<count>^2", "(if <goal> then <n> else <count>)",
    ],
    "goal": [
        "<name>", "<count> >= <n>", "<count> == <n>", "<count> in 1..2", "<count> in {0, 2}", "|",
        "<goal> and <goal>", "(<goal> or <goal>)", "not <goal>", "separate(<name>, <name>)",
        "by(<n>, <goal>)",
        "0 < <count> <= 2",
    ],
    "question": ["<goal>", "<goal>", "<goal>", "count(<count>)", "<goal> given <goal>"],
    "step": [
        "draw <n>", "draw 2", "look 3 take <n>", "look 2 take 1 <name>", "shuffle", "search <name>",
        "banish <n>",
        "mill <n>", "discard 1", "discard <n> random", "discard hand", "discard 1 <name> else hand",
    ],
    "flag": ["once", "once per Spell", "first", "needs <goal>", "no draws after", "no draws"],
    "effect": ["<step>", "<step>, <flag>", "<step>, <step>, <flag>, <flag>"],
    "mulligan": [
        "london to 3", "london to 3, 1 free", "paris to 2", "vancouver to 3", "redraw <n>", "swap",
        "until <goal>",
    ],
    "keep": ["<goal>", "3: <goal>", "Land in 1..2"],
}  # fmt: skip

TABLES = {
    "cell": ["1", "25", "-3.5", "1,5", "1e3", "12%", "$4", "1,234.5", "(7)", "1/2", "NA", "", "red", '"8"'],
    "data": [
        "<cell> <cell> <cell>\n4 5 6\n7 8 19", "Height\n1\n2\n<cell>\n<cell>\n7\n9\nTotal 19",
        "a,b,n\n1,2,3\n<cell>,5,6\n7,<cell>,2\n3,1,4", "a;b\n1,5;2\n<cell>;4\n5;6,5\n2;1",
        "[1, 2, <cell>, 4, 9]",
        "# note\nx\ty\n1\t<cell>\n2\t3\n5\t8\n6\t1",
        "| a | b |\n|---|---|\n| 1 | 2 |\n| <cell> | 4 |\n| 3 | 9 |",
        "sep=;\nvalue;count\n1;10\n2;<cell>\n3;4", "a,1,2,3,5\nb,4,<cell>,6,9",
        "2020-01-02 3\n2020-01-03 <cell>",
    ],
    "chance": ["1/6", "0.25", "10%", "1 in 37", "5:1", "5 to 1", "2,5%", "1.5e-3", "≈0.1", "12", "rest"],
    "prize": [
        "0", "7", "$1,000", "35 to 1", "3:2", "2 for 1", "-1", "push", "lose", "1.5 million", "2x", "Jackpot",
    ],
    "pay table": [
        "probability,payout\n<chance>,<prize>\n1/2,0", "<chance>\t<prize>\n<chance>\t<prize>",
        "Hand\tPays\tCombinations\tProbability\tReturn\nPair\t<prize>\t1\t0.25\t0.5\nNone\t0\t3\t0.75\t0\nTotal\t\t4\t1\t",
        "| Prize | Odds |\n|---|---|\n| <prize> | <chance> |\n| 5 | 1 in 10 |", "weight;net\n3;<prize>\n1;-1",
        "Prize  Odds (1 in)\n<prize>  300\n2  4.5",
    ],
    "reels": [
        "Reel 1\tReel 2\nBar\tBell\nCherry x2\tBar", "Symbol,1,2,3\nBar,1,2,3\nBell,4,5,6",
        "Reel 1: Bar x3, Bell",
    ],
}  # fmt: skip


def _of(grammar, kind="program"):
    return lambda random, **how: mutated(random, write(grammar, random.choice, kind, depth=2), **how)


def formula(random, **how):
    grammar = CALLS if random.random() < 0.6 else random.choice(list(GRAMMARS.values()))
    return mutated(random, write(grammar, random.choice, depth=1), **how)


def deck_list(random, **how):
    return mutated(random, random.choice(list(SAMPLES.values()))[0], **how)


WRITERS = {
    "standard": formula,
    **{notation: _of(grammar) for notation, grammar in PASTED.items()},
    "goal": _of(DECK, "question"),
    "effect": _of(DECK, "effect"),
    "mulligan": _of(DECK, "mulligan"),
    "keep": _of(DECK, "keep"),
    "deck list": deck_list,
    "data": _of(TABLES, "data"),
    "pay table": _of(TABLES, "pay table"),
    "reels": _of(TABLES, "reels"),
}
"""For each language, what writes a text of it that is sound or nearly so."""
