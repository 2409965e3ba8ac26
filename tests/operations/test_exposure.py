"""What the service shows to the tools around it."""

import json
import re
import subprocess

import yaml  # type: ignore[import]  # Debian has its stubs only in a large bundle.

from harness import BINARY, ROOT
from traffic import SMALL, Request, connect, exchange, metric, mix, send


def test_promtool_accepts_the_metrics(server):
    for request in mix():
        send(server, request)
    text = send(server, Request("/metrics"))[1]
    assert b'fiducia_requests_total{route="other",status="404"}' in text
    subprocess.run(["promtool", "check", "metrics"], input=text, check=True)


def test_a_log_that_nobody_reads_stops_neither_requests_nor_the_exit():
    with subprocess.Popen([BINARY, "--port", "0"], stdout=subprocess.PIPE) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            connection = connect(url)
            probe = Request("/livez", headers={"X-Request-Id": "x" * 128})
            assert all(exchange(connection, probe)[0] == 200 for _ in range(9000))
            connection.close()
            assert metric(url, "log_lines_dropped_total") > 0
            assert send(url, SMALL)[0] == 200
        finally:
            process.terminate()
    assert process.returncode == 0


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
        assert send(server, Request(container[probe]["httpGet"]["path"]))[0] == 200
    usage = subprocess.check_output([BINARY, "--help"], text=True)
    assert all(f"({variable['name']};" in usage for variable in container["env"])


def test_the_manual_names_every_flag_and_metric(server):
    manual = (ROOT / "docs" / "operations.md").read_text()
    flags = re.findall(r"^  (--[a-z-]+)", subprocess.check_output([BINARY, "--help"], text=True),
                       re.MULTILINE)
    metrics = re.findall(r"# TYPE (\S+)", send(server, Request("/metrics"))[1].decode())
    assert [name for name in flags + metrics if f"`{name}`" not in manual] == []
