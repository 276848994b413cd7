"""Every limit on the size of a question. docs/limits.md lists them for users."""

from engine.core.errors import LimitError

ROWS = 2_000_000
TABLE_BITS = 4_000_000_000
NUMBER_BITS = 4_000_000
PAIRS = 30_000_000
CASES = 1_000_000
CONTINUOUS_CASES = 10_000
CONTINUOUS_COPIES = 2_000
TEXT_LENGTH = 200_000
TYPED_DIGITS = 4_000
NESTING = 200
OUTPUTS = 2_500
TERMS = 100_000
LOOP_STATES = 200_000
CALL_DEPTH = 10_000
LISTING_DEPTH = 12_288
PAY_DIGITS = 100
PAY_TABLES = 100
DEALT_TERMS = 10_000
DECK_SIZE = 10_000
HAND_STEPS = 4_000_000
PLAY_STEPS = 7_000_000
COMMAND_PATIENCE = 10
"""The command line cannot offer to simulate, so it allows this many times the steps: about its budgets."""
LIST_LENGTH = 500_000
LIST_LINES = 5_000
DATA_VALUES = 2_000_000
FILE_BYTES = 200_000_000
WORKER_BYTES = 4 * 2**30
COMMAND_SECONDS = 45
WINDOW_SECONDS = 120


def check(amount: float, limit: int, what: str, advice: str = "Try fewer or smaller dice.") -> None:
    if amount > limit:
        raise LimitError(f"This exceeds the limit of {limit:,} {what}. {advice}")


def check_table(rows: int, bits_each: int) -> None:
    """Refuse a table of exact weights before it is built."""
    check(rows, ROWS, "different results")
    if rows * bits_each > TABLE_BITS:
        megabytes = TABLE_BITS // 8_000_000
        raise LimitError(f"The exact table exceeds the limit of {megabytes} MB. Try fewer or smaller dice.")


def check_number(bits: float) -> None:
    if bits > NUMBER_BITS:
        digits = NUMBER_BITS * 3 // 10
        raise LimitError(f"A number here exceeds the limit of {digits:,} digits. Try smaller numbers.")
