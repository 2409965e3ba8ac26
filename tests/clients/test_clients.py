"""The example clients, and the manual's R and Python, against the real server.

The browser and TypeScript clients need Node.js, and so are in tests/page.
"""

import csv
import io
import os
import re
import subprocess
import sys

import pytest

from harness import BINARY, PATIENCE_SECONDS, ROOT, post

EXAMPLES = ROOT / "docs" / "examples"
SCHOOLS = EXAMPLES / "data" / "schools.csv"
FIELDS = ("lower", "upper", "lfdr")
INTERPRETERS = {"python": [sys.executable, "-B"], "r": ["Rscript"]}


def run(command, stdin="", **variables):
    return subprocess.run(command, input=stdin, env={**os.environ, **variables}, cwd=EXAMPLES,
                          capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def output_of(command, **variables):
    result = run(command, **variables)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def compile_example(name, package, folder, **variables):
    flags = output_of(["pkg-config", "--cflags", "--libs", package], **variables).split()
    output_of(["cc", "-Wall", "-Wextra", "-Werror", f"{name}.c", *flags, "-o", folder / name])
    return folder / name


def assert_matches_service(printed, table, server):
    expected = post(f"{server}/v1/intervals", table.read_bytes()).json()["rows"]
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["id"] for row in rows] == [row["id"] for row in expected]
    for row, wanted in zip(rows, expected):
        numbers = [None if row[field] in ("", "NA") else float(row[field]) for field in FIELDS]
        assert numbers == pytest.approx([wanted[field] for field in FIELDS], rel=1e-8, abs=0)


@pytest.fixture(scope="module", params=["curl", "pandas", "r", "libcurl"])
def client(request, server, tmp_path_factory):
    """client(table) runs one of the examples that take a file."""
    if request.param == "libcurl":
        program = compile_example("over_http", "libcurl", tmp_path_factory.mktemp("libcurl"))
        return lambda table: run([program], table.read_text(), FIDUCIA_URL=server)
    command = {"curl": ["./intervals.sh"], "pandas": [*INTERPRETERS["python"], "fiducia.py"],
               "r": [*INTERPRETERS["r"], "fiducia.R"]}[request.param]
    return lambda table: run([*command, table], FIDUCIA_URL=server)


@pytest.mark.parametrize("text", [
    SCHOOLS.read_text(),
    "id,estimate,se\nalone,2.5,1\n",
    'id,estimate,se\n"a, b",3.1e-12,1e-12\nmissing,,1e-12\nZürich,-4e-13,2e-12\n',
], ids=["schools", "one row", "tiny and missing"])
def test_client_prints_what_the_service_answers(client, text, server, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text(text)
    result = client(table)
    assert result.returncode == 0, result.stdout + result.stderr
    assert_matches_service(result.stdout, table, server)


def test_client_fails_with_the_reason_for_a_refusal(client, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("id,estimate,se\nA,1,1\nB,2,-1\n")
    result = client(table)
    assert result.returncode != 0
    assert "negative" in result.stdout + result.stderr


def test_installed_library_agrees_with_the_service(server, tmp_path):
    stage, prefix = tmp_path / "stage", "/opt/fiducia"
    output_of(["make", "-C", ROOT, "install", f"DESTDIR={stage}", f"PREFIX={prefix}",
               f"BUILD={os.path.relpath(BINARY.parent, ROOT)}"], MAKEFLAGS="")
    libraries = f"{stage}{prefix}/lib"
    program = compile_example("in_process", "fiducia", tmp_path, PKG_CONFIG_SYSROOT_DIR=str(stage),
                              PKG_CONFIG_PATH=f"{libraries}/pkgconfig")
    assert_matches_service(output_of([program], LD_LIBRARY_PATH=libraries), SCHOOLS, server)


@pytest.mark.parametrize("page, language", [
    ("clients.md", "python"), ("clients.md", "r"), ("migrating.md", "r")])
def test_code_in_the_manual_prints_what_it_shows(page, language, server, tmp_path):
    """A page's blocks run as one script, in which a comment that starts with #> is output."""
    markdown = (ROOT / "docs" / page).read_text()
    code = "".join(re.findall(rf"^```{language}\n(.*?)^```$", markdown, re.MULTILINE | re.DOTALL))
    shown = " ".join(re.findall(r"^#> (.*)$", code, re.MULTILINE))
    script = tmp_path / "script"
    script.write_text(code)
    printed = output_of([*INTERPRETERS[language], script], FIDUCIA_URL=server,
                        PYTHONPATH=str(EXAMPLES))
    assert shown and printed.split() == shown.split()
