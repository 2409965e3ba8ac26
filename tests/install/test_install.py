"""What a packager or a new user gets from `make dist`, a clone and `make install`."""

import os
import re
import shutil
import subprocess
import tarfile

import pytest

from harness import ROOT, get, post, running_server

SCHOOLS = {"estimate": [28, 8, -3, 7, -1, 1, 18, 12], "se": [15, 10, 16, 11, 9, 11, 10, 18]}
PREFIX = "opt/fiducia"

pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")


def run(*command, cwd=ROOT, **variables):
    """Runs as from a new shell, with nothing handed down by the make that runs these tests."""
    environment = {"PATH": os.environ["PATH"], "HOME": os.environ.get("HOME", "/"), **variables}
    return subprocess.check_output(command, cwd=cwd, env=environment, text=True)


def install_and_discard(source, stage):
    run("make", "install", f"PREFIX=/{PREFIX}", f"DESTDIR={stage}", cwd=source)
    shutil.rmtree(source)
    return stage / PREFIX


@pytest.fixture(scope="module")
def from_tarball(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    run("make", "dist", f"BUILD={folder}")
    with tarfile.open(next(folder.glob("fiducia-*.tar.gz"))) as tarball:
        tarball.extractall(folder / "source")
    (source,) = (folder / "source").iterdir()
    return install_and_discard(source, folder / "stage")


@pytest.fixture(scope="module")
def from_clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT.as_uri(), folder / "a clone")
    return install_and_discard(folder / "a clone", folder / "a stage")


@pytest.mark.parametrize("origin", ["from_tarball", "from_clone"])
def test_the_installed_server_does_the_main_job(origin, request):
    with running_server(binary=request.getfixturevalue(origin) / "bin/fiducia") as server:
        reply = post(f"{server.url}/v1/intervals?locations=2", SCHOOLS).json()
        page, spec = (get(server.url + path).body.decode() for path in ("/", "/openapi.yaml"))
    assert reply["pi0"]["estimate"] == pytest.approx(0.80323, abs=1e-4)
    assert reply["rows"][0]["ci_lower"] == pytest.approx(28 - 1.959964 * 15, abs=1e-4)
    assert "</html>" in page
    assert spec.count("\n") > 100 and "/v1/intervals" in spec


@pytest.mark.parametrize("library", ["libfiducia.a", "libfiducia.so"])
def test_a_library_exports_the_public_header_and_no_more(from_tarball, library):
    scope = "--dynamic" if library.endswith(".so") else "--extern-only"
    exported = run("nm", scope, "--defined-only", "--just-symbols", from_tarball / "lib" / library)
    declarations = run("cc", "-E", from_tarball / "include/fiducia.h")
    public = re.findall(r"\b(fid_\w+)(?<!_t)[(\[]", declarations)
    assert set(exported.split()) == set(public)


@pytest.mark.parametrize("linkage", [[], ["--static"]], ids=["shared", "static"])
def test_pkg_config_is_enough_to_link(from_tarball, tmp_path, linkage):
    flags = run("pkg-config", "--define-prefix", "--cflags", "--libs", *linkage, "fiducia",
                PKG_CONFIG_PATH=str(from_tarball / "lib/pkgconfig")).split()
    (tmp_path / "main.c").write_text("#include <fiducia.h>\n#include <stdio.h>\n"
                                     "int main(void) { puts(fid_status_code(FID_NO_ROWS)); }\n")
    run("cc", "main.c", *linkage, *flags, cwd=tmp_path)
    assert run(tmp_path / "a.out", LD_LIBRARY_PATH=str(from_tarball / "lib")) == "no_rows\n"


def test_the_server_is_hardened(from_tarball):
    elf = run("readelf", "--wide", "--segments", "--dynamic", "--dyn-syms",
              from_tarball / "bin/fiducia")
    for mark in ["Flags: NOW PIE", "GNU_RELRO", r"GNU_STACK .* RW ", "__stack_chk_fail", r"_chk@"]:
        assert re.search(mark, elf), mark


def test_setup_installs_what_is_lacking_before_anything_else(tmp_path):
    plan = run("make", "setup", "dist", f"BUILD={tmp_path}", "APT=sleep 0.2; echo apt-get",
               "PACKAGES=make not-installed", "--silent", "--jobs=8", "--trace")
    assert "apt-get install --no-install-recommends not-installed\n" in plan
    assert plan.index("\napt-get install") < plan.index("git ls-files")
