import doctest
import os
import shlex
import subprocess
import sys
from pathlib import Path

import avalanche_chess

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE.parents[1]


def test_the_stubs_match_the_module(tmp_path):
    (tmp_path / "allowed").write_text("avalanche_chess._native.__all__")
    command = [sys.executable, "-m", "mypy.stubtest", "avalanche_chess", "--allowlist", "allowed"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_the_manual_and_the_docstring_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for results in [
        runner.run(doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)),
        doctest.testmod(avalanche_chess),
    ]:
        assert results.attempted > 0 and results.failed == 0


def test_the_example_engine_finishes_a_match():
    program = os.environ.get("AVALANCHE_BIN", ROOT / "target/debug/avalanche-chess")
    engine = shlex.join([sys.executable, str(PACKAGE / "examples/engine.py")])
    command = [program, "match", engine, "--variant", "balanced-960", "--tc", "2000nodes", "--games", "4"]
    result = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "forfeited 0/0" in result and "+0 =0 -4" in result
