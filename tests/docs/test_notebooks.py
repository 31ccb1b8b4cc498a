import nbformat
import pytest
from nbclient import NotebookClient

from civicgames import GAMES
from tests.support import ROOT


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, "honesty"])
def test_a_notebook_runs_and_draws_a_plot(name):
    notebook = nbformat.read(ROOT / "docs" / "examples" / "notebooks" / f"{name}.ipynb", 4)
    NotebookClient(notebook, timeout=1200).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert "our cards and these bots" in notebook.cells[-1].source
