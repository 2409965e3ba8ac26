"""The server against its twin on seeded random tables, to the accuracy in docs/method.md.

REFERENCE_SEEDS=N tries N seeds at every size; without it, a quick slice runs.
"""

import os

import numpy as np
import pytest

import random_tables
import twin
from harness import post

SEEDS = int(os.environ.get("REFERENCE_SEEDS", 0))
SIZES = [1, 2, 3, 8, 30, 120, 400, 1000, 3000]
QUICK = [(0, 1), (0, 8), (1, 100)]
TRIALS = [(seed, size) for seed in range(SEEDS) for size in SIZES] or QUICK


def ask(server, route, request):
    reply = post(f"{server}/v1/{route}", {**request, "fields": "all", "layout": "columns"})
    assert reply.status == 200, reply.body
    return reply.json()


def numbers(column):
    return np.array(column, float)


def assert_between(name, got, least, most):
    got = numbers(got)
    wrong = ~(((least <= got) & (got <= most)) | (np.isnan(got) & np.isnan(least)))
    row = wrong.argmax()
    assert not wrong.any(), (f"{name} is wrong in {wrong.sum()} rows; in row {row} it is "
                             f"{got[row]}, not {least[row]} to {most[row]}")


def assert_near(name, got, want, slack):
    assert_between(name, got, numbers(want) - slack, numbers(want) + slack)


def rate_slack(request, want):
    absolute = 1e-5 if "locations" in request else 0.002
    return np.clip(0.05 * numbers(want), 1e-100, absolute)


def compare_rates(request, got, want):
    for name in "lfdr", "null_mass":
        if name in got or name == "null_mass":
            assert_near(name, got[name], want[name], rate_slack(request, want[name]))
    for name in got.keys() & {"lfdr_lower", "lfdr_upper"}:  # interpolated between nodes
        assert_near(name, got[name], want[name], np.clip(0.1 * numbers(want[name]), 1e-100, 0.02))
    if "q_value" in got:
        slack = rate_slack(request, want["q_value"])
        assert_between("q_value", got["q_value"], numbers(want["q_least"]) - slack,
                       numbers(want["q_most"]) + slack)
        assert got["discovery"] == [q <= request.get("fdr", 0.05) for q in got["q_value"]]
    assert_near("p", got["p"], want["p"], 1e-5 * numbers(want["p"]) + 1e-290)


def compare_sets(request, got):
    """A quantile jumps with the null mass, so the twin starts from the server's, and is strict."""
    for name, want in twin.sets_given(request, got["null_mass"]).items():
        unit = 1e-290 if name.startswith(("prob", "lfsr", "includes")) else request.get("se", 1)
        if name != "includes_null" or any(got["null_mass"]):
            assert_near(name, got[name], want, 1e-5 * (np.abs(numbers(want)) + unit))


def compare_fit(request, got, want):
    exact = "locations" in request
    assert got["log_likelihood"] == pytest.approx(want["log_likelihood"], abs=0.02, rel=1e-6)
    assert got["converged"]
    for name, value in want["pi0"].items():
        assert got["pi0"][name] == pytest.approx(value, abs=1e-4 if exact else 0.01), name


def compare(server, request):
    want = twin.analyse(request)
    got = ask(server, "lfdr", request)["columns"]
    compare_rates(request, got, want["columns"])
    compare_sets(request, got)
    compare_fit(request, ask(server, "fit", request), want)


@pytest.mark.parametrize("kind", random_tables.KINDS)
@pytest.mark.parametrize("seed, size", TRIALS)
def test_random_table(server, seed, size, kind):
    # A small table may look filtered by chance; p_max=1 says that it is whole.
    compare(server, {"p_max": 1, **random_tables.request(seed, kind, size)})


def two_groups(seed, size):
    rng = np.random.default_rng(seed)
    return rng.normal(rng.choice([-3, 0, 2.5], size, p=[0.04, 0.9, 0.06]))


@pytest.mark.parametrize("seed", range(SEEDS or 1))
def test_empirical_null(server, seed):
    z = 0.2 + 1.3 * two_groups(seed, 1500 if SEEDS else 400)
    request = {"z": z.tolist(), "method": "limit"}
    estimated = {**request, "null_model": "empirical"}
    got, want = ask(server, "lfdr", estimated), twin.analyse(estimated)
    assert got["null_model"] == pytest.approx(want["null_model"], abs=0.01)
    given = {**request, **{f"null_{name}": value for name, value in got["null_model"].items()}}
    compare_rates(given, got["columns"], twin.analyse(given)["columns"])
    compare_sets(given, got["columns"])


@pytest.mark.parametrize("components", [2, 3])
@pytest.mark.parametrize("size", [12, 500] if SEEDS else [12])
@pytest.mark.parametrize("seed", range(SEEDS or 1))
def test_free_locations_reach_the_global_maximum(server, seed, size, components):
    request = {"z": two_groups(seed, size).tolist(), "n_components": components, "method": "mle"}
    want = twin.analyse(request)
    assert ask(server, "fit", request)["log_likelihood"] >= want["log_likelihood"] - 0.005


@pytest.mark.parametrize("seed", range(SEEDS or 1))
def test_groups_are_separate_analyses(server, seed):
    z = two_groups(seed, 500 if SEEDS else 200)
    group = np.random.default_rng(seed).choice(list("abc"), len(z), p=[0.01, 0.09, 0.9])
    got = ask(server, "lfdr",
              {"z": z.tolist(), "group": group.tolist(), "method": "propagated"})["columns"]
    for name in np.unique(group):
        request = {"z": z[group == name].tolist()}
        rows = {field: np.array(column)[group == name].tolist() for field, column in got.items()}
        compare_rates(request, rows, twin.analyse(request)["columns"])
        compare_sets(request, rows)
