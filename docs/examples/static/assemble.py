"""Build a folder of static files in which the classroom's pages run with no server. Needs npm."""

import argparse
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
ROOT, SERVER = HERE.parents[2], HERE.parent / "server"

PYODIDE = "pyodide@0.28.3"
PYODIDE_SCRIPTS = ("pyodide.js", "pyodide.asm.js")
PYODIDE_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
SHARED_PAGES = ("lobby.html", "table.html")
PAGE_HEAD = """\
<meta http-equiv="Content-Security-Policy"
  content="default-src 'self'; style-src 'self' 'unsafe-inline'">
<link rel="stylesheet" href="../framed.css">
"""
SIZES = "civicgames-sizes.json"
"""The files that the worker starts from, with their sizes. It also marks a folder as ours."""


def assemble(folder: Path) -> None:
    """Build the site. An earlier build in the folder is replaced, once the new one is whole."""
    if folder.exists() and any(folder.iterdir()) and not (folder / SIZES).exists():
        raise FileExistsError(f"{folder} holds other files. Name a new or an empty folder.")
    with tempfile.TemporaryDirectory() as name:
        work, site = Path(name), Path(name) / "site"
        shutil.copytree(HERE / "site", site)
        shutil.copy(ROOT / "LICENSE", site / "LICENSE.txt")
        _add_pages(site / "pages")
        _add_pyodide(site / "pyodide", work)
        _add_python(site / "python.zip", work / "packages")
        _add_workbook_reader(site / "workbooks.zip", work / "spreadsheets")
        fetched = ["python.zip", *(f"pyodide/{each}" for each in PYODIDE_DATA)]
        sizes = {path: (site / path).stat().st_size for path in fetched}
        (site / SIZES).write_text(json.dumps(sizes), encoding="utf-8")
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder)


def _add_pages(pages: Path) -> None:
    """The server's pages, with relative links, and with our transport and words."""
    shutil.copytree(SERVER / "static", pages, ignore=shutil.ignore_patterns("*.html", "lesson.*"))
    shutil.copy(HERE / "server.js", pages)
    for name in SHARED_PAGES:
        html = (SERVER / "static" / name).read_text(encoding="utf-8").replace('"/static/', '"./')
        (pages / name).write_text(html.replace("<title", f"{PAGE_HEAD}<title"), encoding="utf-8")
    shared, own = (json.loads((each / "words.json").read_bytes()) for each in (pages, HERE))
    words = {language: shared[language] | own[language] for language in shared}
    (pages / "words.json").write_text(json.dumps(words), encoding="utf-8")


def _add_pyodide(folder: Path, work: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise FileNotFoundError("Pyodide comes from npm, which is not installed.")
    _run([npm, "pack", "--loglevel=error", PYODIDE], work)
    folder.mkdir()
    with tarfile.open(next(work.glob("pyodide-*.tgz"))) as package:
        for name in (*PYODIDE_SCRIPTS, *PYODIDE_DATA, "package.json"):
            file = package.extractfile(f"package/{name}")
            assert file is not None
            (folder / name).write_bytes(file.read())


def _add_python(archive: Path, packages: Path) -> None:
    """Our wheel and those that it needs, with the server's modules and the device's."""
    _install([str(ROOT)], packages)
    for module in (*SERVER.glob("*.py"), HERE / "device.py"):
        shutil.copy(module, packages)
    _zip(packages, archive)


def _add_workbook_reader(archive: Path, packages: Path) -> None:
    """The `spreadsheets` extra, which the worker fetches only when a workbook is opened."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    _install(project["optional-dependencies"]["spreadsheets"], packages)
    _zip(packages, archive)


def _install(requirements: list[str], packages: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    pure = ["--platform", "any", "--only-binary", ":all:"]
    _run([*pip, *pure, "--no-compile", "--target", str(packages), *requirements], ROOT)


def _zip(packages: Path, archive: Path) -> None:
    shutil.rmtree(packages / "bin", ignore_errors=True)
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for path in sorted(packages.rglob("*")):
            # `direct_url.json` would publish the path of the checkout.
            if path.suffix not in (".pot", ".pyi") and path.name != "direct_url.json":
                zipped.write(path, path.relative_to(packages))


def _run(command: list[str], folder: Path) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    """Build the site, and say how large it is."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, or that of an earlier build")
    folder = parser.parse_args().folder
    try:
        assemble(folder)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"Cannot build the site: {error}\n")
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"Built {folder}, of {size / 1e6:.1f} MB. Put it on any web host, or try it with:")
    print(f"python3 -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
