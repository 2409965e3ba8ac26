"""Every command, reply and link in the manual.

A page's `sh` blocks run in order, in one scratch copy of docs/examples/data, against a live server.
A `json`, `csv` or `text` block directly after one must match its output (see shown.py). Commands
that cannot run there go in `console` blocks, and what they name must exist.
"""

import glob
import os
import re
import shutil
import subprocess

import pytest

import manual
from harness import BINARY, PATIENCE_SECONDS, ROOT
from shown import differences

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])


def run(block, folder, server):
    script = re.sub(r"(localhost|127\.0\.0\.1):8080", server.removeprefix("http://"), block.text)
    environment = {**os.environ, "no_proxy": "*", "PATH": f"{BINARY.parent}:/usr/bin:/bin"}
    return subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_SECONDS)


def faults(block, result):
    if result.returncode != 0:
        return [f"exit status {result.returncode}: {result.stderr[-500:]}"]
    if block.reply:
        return differences(block.reply.language, block.reply.text, result.stdout)
    # Curl succeeds whatever the status, so a refusal that the page does not show is looked for.
    return re.findall(r'.*"status": ?[45]\d\d.*', result.stdout)


@each_page
def test_commands_give_the_replies_shown(page, server, tmp_path):
    folder = shutil.copytree(ROOT / "docs/examples/data", tmp_path / "data")
    found = [f"line {block.line}: {fault}"
             for block in manual.blocks(page) if block.language == "sh"
             for fault in faults(block, run(block, folder, server))]
    assert not found, "\n".join(found)


@each_page
def test_no_command_or_reply_escapes_the_check(page):
    for block in manual.blocks(page):
        assert block.language not in ("", "bash", "shell"), f"line {block.line}: name its language"
        is_reply = block.language == "json" and re.search(r'"(n_used|detail)":', block.text)
        assert not is_reply, f"line {block.line}: a reply belongs directly after its command"


def commands(page):
    """What is typed but not run here: console blocks, and code within a sentence."""
    typed = [block.text for block in manual.blocks(page) if block.language == "console"]
    lines = "\n".join(typed).replace("\\\n", " ").splitlines() + manual.code_spans(page)
    return [re.sub(r"^\$ |#.*", "", line) for line in lines]


@pytest.fixture(scope="module")
def make_targets():
    database = subprocess.run(["make", "--print-data-base", "--question", "clean"], cwd=ROOT,
                              capture_output=True, text=True).stdout
    return set(re.findall(r"^(?<!# Not a target:\n)([\w./-]+):(?!=)", database, re.MULTILINE))


@each_page
def test_make_targets_exist(page, make_targets):
    calls = [call for line in commands(page)
             for call in re.findall(r"(?:^|&& |sudo )make ([^&|;>]*)", line)]
    words = re.sub(r"""'[^']*'|"[^"]*\"""", "", " ".join(calls)).split()
    assert {word for word in words if re.fullmatch(r"[a-z][\w-]*", word)} <= make_targets


@each_page
def test_server_flags_exist(page):
    usage = subprocess.check_output([BINARY, "--help"], text=True)
    calls = [call for line in commands(page)
             for call in re.findall(r"(?:^|[/ ])fiducia(?::\w+)?( --[^&|;)]*)", line)
             if not re.match("kubectl|.*pkg-config", line)]
    assert set(re.findall(r"--[\w-]+", " ".join(calls))) <= set(re.findall(r"--[\w-]+", usage))


@each_page
def test_files_exist(page):
    paths = re.findall(r"(?<![\w/.-])(?:core|api|server|tests|docker|docs)/[\w./*-]*",
                       "\n".join(commands(page)))
    assert [path for path in paths if not glob.glob(path, root_dir=ROOT)] == []


@each_page
def test_links_resolve(page):
    for link in manual.local_links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in manual.anchors(target), link
