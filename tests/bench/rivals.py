"""Fiducia beside the alternatives, on the same data in the same run."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

import tables
from cases import CSV_WITH_DF, MAIN, Z_TO_LFDR, Case
from harness import post
from report import MILLION, Plan, ms, row, table, times, verdict
from tables import Population
from timing import Request

HERE = Path(__file__).parent
HEADINGS = ("Work", "Alternative", "It takes", "Fiducia", "Ratio", "Target")
# At a million rows of the usual effects, local_fdr's regression diverges for most seeds.
STATSMODELS_EFFECTS = "two peaks"


@contextmanager
def fastapi(workers: int = 1) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "uvicorn", "rival_service:app", f"--port={port}",
                           f"--workers={workers}", "--loop=uvloop", "--http=httptools",
                           "--no-access-log", "--log-level=error"], cwd=HERE) as process:
        try:
            wait_until_serving(process, f"http://127.0.0.1:{port}")
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def wait_until_serving(process: subprocess.Popen[bytes], url: str) -> None:
    while process.poll() is None:
        try:
            post(f"{url}/echo", {})
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError("uvicorn did not start")


def requests_a_second(url: str, body: bytes) -> float:
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        print(f"wrk.method = 'POST'; wrk.body = '{body.decode()}'", file=script, flush=True)
        for duration in ("1s", "4s"):  # the first run warms up
            output = subprocess.check_output(
                ["wrk", "-t1", "-c32", "-d", duration, "-s", script.name, url], text=True)
    if re.search("Non-2xx|Socket errors", output):
        raise RuntimeError(output)
    return float(re.findall(r"Requests/sec:\s*([\d.]+)", output)[0])


def compare(work: str, rival: str, theirs: float, ours: float, target: int | None) -> None:
    row(work, rival, ms(theirs), ms(ours), times(theirs / ours),
        verdict(f"{target:,}×", theirs >= target * ours) if target else "")


def our_time(plan: Plan, case: Case, rows: int) -> float:
    return plan.stopwatch.time_and_memory(case.request(rows, plan.seed))[0]


def statsmodels_time(plan: Plan, rows: int) -> float:
    from statsmodels.stats.multitest import local_fdr  # the tests run without it

    z = tables.column("z", Population(STATSMODELS_EFFECTS, rows, plan.seed))
    return plan.stopwatch.median(lambda: local_fdr(z))


def statsmodels(plan: Plan) -> None:
    table("Fiducia's round trip against statsmodels", *HEADINGS)
    lean, default, csv = (replace(case, effects=STATSMODELS_EFFECTS)
                          for case in (Z_TO_LFDR, Case("lfdr", "z"), CSV_WITH_DF))
    for rows in plan.sizes or [6000, MILLION]:
        with fastapi() as url:
            served = plan.stopwatch.round_trip(
                url, Request("/lfdr", lean.request(rows, plan.seed).body))
        in_memory = statsmodels_time(plan, rows)
        work, ours = f"{rows:,} z to LFDR", our_time(plan, lean, rows)
        compare(work, "behind FastAPI", served, ours, {6000: 3, MILLION: 6}.get(rows))
        compare(work, "in memory", in_memory, ours, {MILLION: 2}.get(rows))
        compare(f"{rows:,} z to the default reply of `/v1/lfdr`", "behind FastAPI, LFDR alone",
                served, our_time(plan, default, rows), {6000: 3}.get(rows))
        compare(f"{rows:,} CSV rows with id and df to `lower,upper,lfdr`",
                "behind FastAPI, LFDR alone", served, our_time(plan, csv, rows),
                {MILLION: 1}.get(rows))


def r_time(work: str, rows: int, seed: int) -> float | None:
    """From the first R that has the package: the one on the PATH, then the one in $RSCRIPT."""
    with tempfile.NamedTemporaryFile() as file:
        population = Population(MAIN.effects, rows, seed)
        np.concatenate([tables.column(name, population) for name in ("estimate", "se")]
                       ).tofile(file.name)
        for rscript in filter(None, ["Rscript", os.environ.get("RSCRIPT")]):
            if output := subprocess.check_output(
                    [rscript, str(HERE / "rivals.R"), work, file.name, str(rows)]):
                return float(output.split()[-1])
    return None


def r(plan: Plan) -> None:
    table("Fiducia's round trip against R in memory", *HEADINGS)
    with_q = Case("lfdr", "z", output="columns", options="fields=lfdr,q_value")
    for package, work, case in [("qvalue", "z to LFDR and q-values", with_q),
                                ("fdrtool", "z to LFDR and q-values", with_q),
                                ("locfdr", "z to LFDR", Z_TO_LFDR),
                                ("ashr:normal-intervals", "rows to intervals", MAIN)]:
        sizes = plan.sizes or ([6000] if case == MAIN else [6000, MILLION])  # ashr would take hours
        for rows in sizes if plan.wants(package) else []:
            if theirs := r_time(package, rows, plan.seed):
                compare(f"{rows:,} {work}", package, theirs, our_time(plan, case, rows), None)
            else:
                row(f"{rows:,} {work}", package, "not installed", "", "", "")
