import shutil

import nbformat
from nbclient import NotebookClient

from tests.rig.paths import DOCS

EXAMPLES = DOCS / "examples"


def test_the_notebook_runs_in_a_kernel_without_warnings_and_shows_its_tables_and_figure(
    tmp_path, monkeypatch
):
    for folder in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(folder, str(tmp_path / folder))
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    notebook = nbformat.read(EXAMPLES / "term.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.output_type == "stream"] == []
    *tables, picture = (output.data for output in outputs)
    assert "Scripted 7C" in tables[1]["text/plain"]
    assert "0.666667" in tables[-1]["text/plain"]
    assert ("image/png" in picture, (tmp_path / "term.png").exists()) == (True, True)
