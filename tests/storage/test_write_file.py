"""`write_file`, with which the terminal and the server save."""

import os

import pytest

from civicgames import Match, SetupError, eupg, write_file

RECORD = Match.start(eupg, 3, seed=1).to_json()


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
@pytest.mark.parametrize(
    ("content", "mode"),
    [(RECORD, 0o600), ([b"", RECORD.encode()], 0o600), ("a page", 0o664)],
    ids=["record", "in pieces", "page"],
)
def test_a_record_becomes_private_and_another_file_keeps_its_permissions(content, mode, tmp_path):
    path = tmp_path / "file"
    write_file(path, content)
    path.chmod(0o664)
    write_file(path, content)
    assert path.stat().st_mode & 0o777 == mode


def test_a_failure_names_its_cause_and_leaves_the_old_file_alone(monkeypatch, tmp_path):
    def fail(handle):
        raise OSError("The share has gone")

    write_file(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SetupError, match="The share has gone"):
        write_file(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
