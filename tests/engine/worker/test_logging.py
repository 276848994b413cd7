from engine.worker.jobs import DataFile
from engine.worker.process import Worker


def test_the_traceback_of_a_bug_reaches_the_log_of_the_parent(caplog):
    worker = Worker()
    try:
        # No dialog can give a name with a zero byte, so nothing guards against one.
        failure = worker.run(DataFile(b"a\0b"))
    finally:
        worker.kill()
    assert failure.cause == "bug"
    assert "Traceback" in caplog.text
    assert "opening.py" in caplog.text
