"""Fits that travel: between requests, between shards, and between versions."""

import json
import random
import sqlite3
from pathlib import Path
from urllib.parse import quote

import pytest

from harness import post

FIELDS = ["lfdr", "null_mass", "q_value"]


def simulate(rows, seed):
    draw = random.Random(seed)
    return [draw.gauss(0, 1) + (draw.gauss(0, 2.5) if draw.random() < 0.2 else 0)
            for _ in range(rows)]


def ask(server, route, **request):
    reply = post(f"{server}/v1/{route}", request)
    assert reply.status == 200, reply.body
    return reply.json()


def score(server, **request):
    return ask(server, "lfdr", fields=FIELDS, layout="columns", **request)["columns"]


def assert_shards_match(server, z, fit, tolerance, **options):
    whole = score(server, z=z, **options)
    cuts = [0, 1, len(z) // 3, len(z)]
    shards = [score(server, z=z[start:end], fit=fit) for start, end in zip(cuts, cuts[1:])]
    for field in FIELDS:
        joined = [value for shard in shards for value in shard[field]]
        gaps = [abs(a - b) for a, b in zip(joined, whole[field], strict=True)]
        assert max(gaps) <= tolerance, field


@pytest.mark.parametrize("rows, options", [
    (8, {"method": "propagated"}), (500, {}), (20000, {}), (500, {"locations": [-3, 3]}),
    (500, {"n_components": 3}), (500, {"alternative": "greater"}),
    (3000, {"null_model": "empirical"})])
def test_shards_scored_with_the_fit_match_the_whole(server, rows, options):
    """The posterior leaves a row out of its own prior, which shows in a table of 8 rows."""
    z = simulate(rows, seed=rows)
    assert_shards_match(server, z, ask(server, "fit", z=z, **options)["fit"], 0.002, **options)


def test_a_fit_of_counts_from_a_database_matches_the_whole(server):
    z = simulate(100000, seed=1)
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE results (z REAL)")
    database.executemany("INSERT INTO results VALUES (?)", [(value,) for value in z])
    bins = database.execute("SELECT round(z, 2), count(*) FROM results GROUP BY 1").fetchall()
    rounded, counts = zip(*bins)
    assert_shards_match(server, z, ask(server, "fit", z=rounded, count=counts)["fit"], 0.005)


def test_a_table_takes_its_fit_from_the_query_string(server):
    fit = ask(server, "fit", z=[0.2, 2.5], locations=[2])["fit"]
    reply = post(f"{server}/v1/lfdr?fit={quote(json.dumps(fit), safe=',:')}", b"z\n1.5\n")
    assert reply.json()["rows"] == ask(server, "lfdr", z=[1.5], fit=fit)["rows"]


def assert_scores_as_it_did(server, version):
    request = json.loads(Path(__file__).with_name(f"fit-version-{version}.json").read_text())
    kept = request.pop("answers")
    assert request["fit"]["version"] == version
    reply = ask(server, "intervals", **request, fields=list(kept["columns"]), layout="columns")
    assert reply["method"] == kept["method"]
    for field, values in kept["columns"].items():
        assert reply["columns"][field] == pytest.approx(values, rel=1e-4, abs=1e-9), field


def test_a_version_1_fit_still_scores_as_it_did(server):
    """The fit of simulate(500, seed=500), and what release 0.1 made of some rows against it."""
    assert_scores_as_it_did(server, 1)


def test_a_version_2_fit_still_scores_as_it_did(server):
    """A fit holds only the prior's weights, so a change to its components would show here.

    The new rows have standard errors below, within and above those of the 500 that were fitted.
    """
    assert_scores_as_it_did(server, 2)
