"""The releases, as git has them, and what the changelog says of later versions."""

import io
import subprocess
import tarfile

from tests.support import ROOT

RELEASES = {"0.1.0": "aa752eb", "0.2.0": "8915f53"}


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, capture_output=True).stdout


def unpack(version, folder):
    """Put a release's source and manual into a folder."""
    archive = git("archive", RELEASES[version], "README.md", "docs", "src")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def pages(folder):
    return [folder / "README.md", *sorted((folder / "docs").rglob("*.md"))]


def changes_since(version):
    """The text of the changelog above a version's heading, on one line."""
    text = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    return " ".join(text[: text.index(f"## {version}")].split())
