"""Requests whose right answers came from a third implementation. Both server and twin must agree.

A line of cases/*.jsonl has a route, options, data (inline as `json`, or a simulated file as
`input`) and expectations. Each reads the path `at`, narrowed to `rows`, and wants a `value` within
`tol`, a `count` of true entries within a range, or a warning code that the reply `has` or `lacks`.
"""

import json
from pathlib import Path

import pytest

import twin
from harness import post
from test_against_twin import SEEDS

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for file in sorted(FOLDER.glob("*.jsonl"))
         for line in file.read_text().splitlines()]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])


def request_of(case):
    data = case["json"] if "json" in case else json.loads((FOLDER / case["input"]).read_text())
    return {**data, **case.get("options", {}), "layout": "columns"}


def check(reply, expect):
    got = reply
    for step in expect["at"].split("."):
        got = got[int(step) if step.isdigit() else step]
    if "count" in expect:
        assert expect["count"][0] <= got.count(True) <= expect["count"][1]
    elif "value" not in expect:
        codes = [warning["code"] for warning in got]
        assert expect["has"] in codes if "has" in expect else expect["lacks"] not in codes
    elif isinstance(values := expect["value"], list):
        tolerance = expect.get("tol", 0)
        for index, row in enumerate(expect.get("rows", range(len(values)))):
            slack = tolerance[index] if isinstance(tolerance, list) else tolerance
            assert got[row] == pytest.approx(values[index], abs=slack), f"{expect['at']}[{row}]"
    else:
        assert got == pytest.approx(values, abs=expect.get("tol", 0)), expect["at"]


@each(CASES)
def test_server(case, server):
    reply = post(f"{server}/v1/{case['route']}", request_of(case))
    assert reply.status == case.get("status", 200), reply.body
    for expect in case["expect"]:
        check(reply.json(), expect)


@each([case for case in CASES if "status" not in case and (SEEDS or "json" in case)])
def test_twin(case):
    """The twin neither refuses nor warns. It is slow, so the quick slice leaves out the files."""
    answer = twin.analyse(request_of(case))
    for expect in case["expect"]:
        if expect["at"] != "warnings":
            check(answer, expect)
