"""How a limit is declared: where the manual gives it, its value in the code, and what happens past it."""

from collections.abc import Callable
from typing import NamedTuple

from engine.display import Failure
from engine.worker.jobs import CommandLine


class Limit(NamedTuple):
    page: str
    words: str
    """Some words of the row or sentence that gives it."""
    value: int
    check: Callable
    """Takes the worker and the value."""


def refused(past, saying="limit of {:,}"):
    """`past` makes a job from the first size that is too large."""

    def check(worker, value):
        reply = worker.run(past(value + 1))
        assert isinstance(reply, Failure), "It was answered."
        assert reply.cause in ("limit", "input")
        assert saying.format(value) in reply.message

    return check


def answered(past, holds):
    """For a limit past which less is shown or another method is used. `holds` judges the answer."""

    def check(worker, value):
        reply = worker.run(past(value + 1))
        assert not isinstance(reply, Failure), reply.message
        assert holds(reply, value)

    return check


def noted(past, saying):
    return answered(past, lambda answer, value: saying.format(value) in " ".join(answer.notes))


def in_controls(shows):
    """For a limit on what is shown, which the window applies itself."""

    def check(_worker, value):
        assert shows(value)
        assert not shows(value + 1)

    return check


def command(*arguments):
    return CommandLine(tuple(str(each).encode() for each in arguments))


def joined(template, count, between=", "):
    return between.join(template.format(number) for number in range(1, count + 1))
