"""The runner must not let a crash, a failed build or an empty suite pass."""

import os
import subprocess

import pytest

from harness import ROOT

PASSING = "echo '[ RUN      ] a'; echo '[       OK ] a'"


@pytest.mark.parametrize("recipe, last_line", [
    (PASSING, "1 passed, 0 failed"),
    (f"{PASSING}; echo '[ RUN      ] exits_midway'", "1 passed, 1 failed"),
    (f"{PASSING}; kill -KILL $$$$", "1 passed, 1 failed"),
    ("false", "0 passed, 1 failed"),
    ("true", "0 passed, 1 failed"),
    ("echo '3 skipped in 0.10s'", "0 passed, 1 failed, 3 skipped"),
    ("echo '2 failed, 5 passed, 1 skipped, 1 error in 3.20s'", "5 passed, 3 failed, 1 skipped"),
    (r"printf '\043 pass 4\n\043 fail 1\n\043 cancelled 1\n'", "4 passed, 2 failed"),
], ids=["cmocka", "early exit", "crash", "failed build", "no tests", "skips", "pytest", "TAP"])
def test_the_last_line_and_the_exit_status(tmp_path, recipe, last_line):
    (tmp_path / "Makefile").write_text(f"suite:\n\t{recipe}\n")
    result = subprocess.run([ROOT / "tests/run", "suite"], cwd=tmp_path, capture_output=True,
                            text=True, env={"PATH": os.environ["PATH"]})
    assert result.stdout.splitlines()[-1] == last_line
    assert (result.returncode == 0) == last_line.endswith(" 0 failed")
