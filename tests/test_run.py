"""The `run` script, with a real pip and a package of one module."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.documents import archive

WHEEL = {
    "tiny-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n",
    "tiny-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tiny-1.dist-info/RECORD": "",
    "tiny.py": "print('whole')",
}


def test_an_install_that_stopped_inside_a_package_is_finished(tmp_path):
    root = tmp_path / "読み場 app"
    root.mkdir()
    shutil.copy(Path(__file__).parents[1] / "run", root)
    (root / "tiny-1-py3-none-any.whl").write_bytes(archive(WHEEL))
    (root / "requirements.txt").write_text("--no-index\n--find-links .\ntiny==1\n")
    (root / "manage.py").write_text("import tiny")

    def run():
        environment = os.environ | {"PYTHON": sys.executable}
        return subprocess.run([root / "run"], env=environment, capture_output=True, text=True, check=True)

    assert run().stdout == "whole\n"
    assert run().stderr == ""
    [packages] = root.glob(".venv/lib/*/site-packages")
    for unwritten in (packages / "tiny.py", packages / "tiny-1.dist-info/INSTALLER", root / ".venv/requirements.txt"):
        unwritten.unlink()
    assert run().stdout == "whole\n"
