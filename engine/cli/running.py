"""From a command line to the text to print."""

from __future__ import annotations

import os
from importlib import import_module

from engine.cli.arguments import Parser
from engine.cli.as_json import as_json
from engine.cli.as_text import as_text
from engine.cli.places import located
from engine.core.errors import InputError, did_you_mean
from engine.core.textfiles import read_text
from engine.worker.jobs import CommandLine

PROGRAM = "oddsmith-cli"
COMMANDS = {
    "calc": "dice, cards, distributions and plain arithmetic",
    "deck": "the chances of goals in a hand drawn from a deck list",
    "sample": "a summary of a file of numbers, and how normal they are",
    "game": "expected value, house edge and fair stake of a bet",
    "run": "the answers of a saved workbook",
}
"""Each is a module of this package, with `add_arguments(parser)` and `run(options)`."""
_HELP = ("-h", "--help")


def output_of(job: CommandLine) -> str:
    try:
        return _encodable(_output(list(map(os.fsdecode, job.arguments))))
    except InputError as error:
        error.message = _encodable(error.message)
        raise


def _output(arguments: list[str]) -> str:
    if not arguments or arguments[0] in _HELP:
        return _overview()
    name, *rest = arguments
    if name == "--version":
        from importlib.metadata import version

        return f"{PROGRAM} {version('oddsmith')}"
    if name not in COMMANDS:
        advice = did_you_mean(name, COMMANDS) or f" Start with one of {', '.join(COMMANDS)}."
        raise InputError(f"There is no command {name}.{advice}")
    command = import_module(f"engine.cli.{name}")
    parser = Parser(f"{PROGRAM} {name}", command.__doc__)
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON for a script to read")
    parser.add_argument("--exact", action="store_true", help="print every fraction in full, however long")
    if any(argument in _HELP for argument in rest):
        return parser.format_help().rstrip()
    options = parser.parse(rest)
    try:
        report = command.run(options)
    except InputError as error:
        # A command that takes TEXT or -f FILE gives places in that text.
        if error.place is None or "text" not in options:
            raise
        raise located(error, read_text(options.file) if options.text is None else options.text) from None
    return (as_json if options.json else as_text)(report, exact=options.exact)


def _overview() -> str:
    commands = "\n".join(f"  {name:8}{purpose}" for name, purpose in COMMANDS.items())
    return (
        f"Exact odds from the command line.\n\n{commands}\n\n"
        f"Try {PROGRAM} calc 'P(2d6 >= 8)', or {PROGRAM} COMMAND --help."
    )


def _encodable(text: str) -> str:
    """An argument that was not valid text comes back in labels and messages as lone surrogates."""
    return text if text.isascii() else text.encode(errors="replace").decode()
