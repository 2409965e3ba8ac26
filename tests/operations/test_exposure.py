"""What the service shows to the tools around it."""

import re
import socket
import subprocess
from contextlib import closing

import pytest
import yaml  # type: ignore[import]  # Debian has its stubs only in a large bundle.

from harness import BINARY, ROOT, connect, get, running_server
from traffic import SMALL, Request, eventually, metric, mix


def test_promtool_accepts_the_metrics(server):
    for request in mix():
        request.ask(server)
    text = get(f"{server}/metrics").body
    assert b'fiducia_requests_total{route="other",status="404"}' in text
    subprocess.run(["promtool", "check", "metrics"], input=text, check=True)


def test_a_log_that_nobody_reads_stops_neither_requests_nor_the_exit():
    probe = Request("/livez", headers={"X-Request-Id": "x" * 128})
    with running_server(stdout=subprocess.PIPE) as server:
        with closing(connect(server.url)) as connection:
            assert all(probe.ask_on(connection).status == 200 for _ in range(9000))
        assert metric(server.url, "log_lines_dropped_total") > 0
        assert SMALL.ask(server.url).status == 200


def test_lines_lost_to_a_closed_pipe_are_counted():
    with running_server(stdout=subprocess.PIPE) as server:
        server.process.stdout.close()
        eventually(lambda: metric(server.url, "log_lines_dropped_total") > 0)


def test_the_binary_is_hardened():
    elf = subprocess.check_output(["readelf", "--wide", "--all", BINARY], text=True)
    for mark in (r"Flags:.* PIE", "GNU_RELRO", "BIND_NOW", r"GNU_STACK.* RW ", "__stack_chk_fail",
                 r"printf_chk"):
        assert re.search(mark, elf), mark


def test_the_manifest_fits_the_server(server):
    deployment, service, autoscaler = yaml.safe_load_all(
        (ROOT / "docker" / "kubernetes.yaml").read_text())
    pod = deployment["spec"]["template"]
    assert service["spec"]["selector"] == pod["metadata"]["labels"]
    assert autoscaler["spec"]["scaleTargetRef"]["name"] == deployment["metadata"]["name"]
    container = pod["spec"]["containers"][0]
    for probe in ("readinessProbe", "livenessProbe"):
        assert get(server + container[probe]["httpGet"]["path"]).status == 200
    usage = subprocess.check_output([BINARY, "--help"], text=True)
    assert all(f"({variable['name']};" in usage for variable in container["env"])


def test_the_images_address_takes_probes_of_both_families():
    host = re.search(r"FIDUCIA_HOST=(\S+)", (ROOT / "docker" / "Dockerfile").read_text())[1]
    with running_server("--host", host) as server:
        port = server.url.rpartition(":")[2]
        subprocess.run([BINARY, "--health-check", "--host", host, "--port", port], check=True)
        assert get(f"http://127.0.0.1:{port}/readyz").status == 200
        if not has_ipv6_loopback():
            pytest.skip("this machine has no IPv6")
        assert get(f"http://[::1]:{port}/readyz").status == 200


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_compose_builds_and_does_not_pull():
    service = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]["fiducia"]
    assert service["pull_policy"] == "build"
    assert (ROOT / "docker" / service["build"]["context"] / service["build"]["dockerfile"]).exists()


def test_the_images_files_hold_a_licence_and_a_record_for_each_package(tmp_path):
    subprocess.run([ROOT / "docker" / "gather.sh", BINARY, tmp_path], cwd=ROOT, check=True)
    records = {path.name: path.read_text() for path in tmp_path.glob("var/lib/dpkg/status.d/*")}
    assert {"libc6", "libmicrohttpd12", "libjansson4", "libgnutls30"} <= set(records)
    for package, record in records.items():
        assert record.startswith(f"Package: {package}\n") and "\nVersion: " in record
        assert (tmp_path / "usr/share/doc" / package / "copyright").stat().st_size > 0
    assert "ID=debian" in (tmp_path / "etc/os-release").read_text()


def test_the_manual_names_every_flag_and_metric(server):
    manual = (ROOT / "docs" / "operations.md").read_text()
    flags = re.findall(r"^  (--[a-z-]+)", subprocess.check_output([BINARY, "--help"], text=True),
                       re.MULTILINE)
    metrics = re.findall(r"# TYPE (\S+)", get(f"{server}/metrics").body.decode())
    assert [name for name in flags + metrics if f"`{name}`" not in manual] == []
