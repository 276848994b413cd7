import pytest

from tests.fuzz.workers import Workers


@pytest.fixture(scope="session")
def worker():
    workers = Workers()
    yield workers
    workers.end()
