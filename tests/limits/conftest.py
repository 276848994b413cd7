import pytest

from tests.fuzz.workers import Workers


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    workers = Workers()
    with pytest.MonkeyPatch.context() as patch:
        # The tests and the worker share a folder for their files.
        patch.chdir(tmp_path_factory.mktemp("limits"))
        yield workers
    workers.end()
