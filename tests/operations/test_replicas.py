"""Two replicas behind docker/nginx.conf, over TLS, restarted in turn under load."""

import shutil
import socket
import ssl
import subprocess
from collections import Counter
from contextlib import ExitStack, closing, contextmanager

from harness import ROOT, connect, running_server
from traffic import FULL, SMALL, Request, clients, eventually, metric, z_body

REQUESTS = [SMALL, SMALL, Request("/v1/fit", z_body(6000)), Request("/v1/lfdr", z_body(60_000))]


def write_configuration(folder, port, replica_urls):
    site = (ROOT / "docker" / "nginx.conf").read_text()
    changes = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/fiducia": str(folder),
               "127.0.0.1:8081": replica_urls[0].removeprefix("http://"),
               "127.0.0.1:8082": replica_urls[1].removeprefix("http://")}
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    spools = "".join(f"{kind}_temp_path {kind};"
                     for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {spools}\n{site}}}")
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test",
                    "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem",
                    "-out", "certificate.pem"], cwd=folder, check=True, capture_output=True)


@contextmanager
def nginx(folder, replica_urls):
    """Yields a function that opens a connection to it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    write_configuration(folder, port, replica_urls)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    trust = ssl.create_default_context(cafile=folder / "certificate.pem")
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            eventually((folder / "nginx.pid").exists)
            yield lambda: connect(f"https://127.0.0.1:{port}", trust)
        finally:
            process.terminate()


def insistent_client(open_connection):
    def run(index, stop):
        statuses = Counter()
        with closing(open_connection()) as connection:
            while not stop.is_set():
                statuses[REQUESTS[index].ask_on(connection).status] += 1
        return statuses
    return run


def wait_for_traffic(replica):
    series = 'rows_total{route="/v1/intervals"}'
    before = metric(replica.url, series)
    eventually(lambda: metric(replica.url, series) > before + 200)


def test_restarting_a_replica_loses_no_request(tmp_path):
    restarts = 20 if FULL else 2
    with ExitStack() as stack:
        replicas = [stack.enter_context(running_server()) for _ in range(2)]
        open_connection = stack.enter_context(nginx(tmp_path, [each.url for each in replicas]))
        with clients(len(REQUESTS), insistent_client(open_connection)) as (statuses, _):
            for _ in range(restarts):
                leaving, staying = replicas
                wait_for_traffic(leaving)
                leaving.process.terminate()
                assert leaving.process.wait() == 0
                wait_for_traffic(staying)
                port = leaving.url.rpartition(":")[2]
                replicas = [staying, stack.enter_context(running_server("--port", port))]
                wait_for_traffic(replicas[1])
    print(f"{restarts} restarts; replies by status: {dict(statuses)}")
    assert set(statuses) == {200}
