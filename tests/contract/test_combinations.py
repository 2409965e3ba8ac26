"""Any columns beside any others, under any options: a reasoned refusal, or a sound answer in which
each field is the same alone as among all."""

import random
from contextlib import closing
from urllib.parse import urlencode

import numpy as np
import pytest
from scipy import stats

from harness import connect, send

ARMS = "successes trials control_successes control_trials"
FORMS = ["estimate se", "estimate se df", "estimate variance", "estimate ci_lower ci_upper",
         "estimate p", "estimate t df", "estimate statistic p", "odds_ratio se", "t df", "t p", "z",
         "p", "chisq df", "successes trials", ARMS, "mean sd n", "observed expected",
         "mean sd n control_mean control_sd control_n", "experiment arm successes trials",
         "estimate covariance"]
OPTIONS = {"method": ["posterior", "propagated", "limit", "confidence", "histogram", "given"],
           "tails": ["0.1,0.8", "0,0.9"], "alternative": ["greater", "less"], "level": [0.5],
           "null_value": [0.1, "pooled"], "threshold": [0, 0.1], "scale": ["log", "ratio", "lift"],
           "effect": ["ratio", "difference", "odds-ratio"], "total": ["selected", "gains", "all"],
           "plan_se": ["0.1,1"], "p_max": [1, 0.999], "n_tests": [5000], "null_sd": [1.2],
           "null_model": ["empirical"], "shape": ["highest-density"], "draws": [30],
           "n_components": [2], "family": ["t", "folded-normal", "chi-square"]}
ODD_CELLS = [None, None, 0, 1e-300, 1e300, -1, True, "<0.001", "1,234", "5%", "x", [1, 2]]
PROBABILITIES = {"p", "lfdr", "lfdr_lower", "lfdr_upper", "q_value", "null_mass", "lfsr",
                 "prob_positive", "prob_negative", "prob_above", "prob_below", "prob_replicate"}


def every_column(rows, rng):
    se, z = np.exp(rng.normal(0, 0.5, rows)), rng.normal(0, rng.choice([1, 1, 3], rows))
    p, size, ones = 2 * stats.norm.sf(abs(z)), rng.integers(2, 3000, rows), np.ones(rows)
    numbers = dict(
        estimate=z * se, se=se, variance=se ** 2, df=rng.uniform(2, 40, rows), t=z, z=z, p=p,
        statistic=z, chisq=z ** 2, ci_lower=(z - 1.96) * se, ci_upper=(z + 1.96) * se,
        odds_ratio=np.exp(z * se), adjusted_p=np.minimum(10 * rows * p, 1), lfdr=rng.random(rows),
        successes=rng.binomial(size, 0.2), trials=size, control_trials=500 * ones, n=size, sd=se,
        control_successes=rng.binomial(500, 0.2, rows), mean=10 + z, control_mean=10 * ones,
        control_sd=ones, control_n=50 * ones, observed=rng.poisson(size / 50), expected=size / 50,
        count=rng.integers(0, 4, rows), selected=rng.integers(0, 2, rows),
        experiment=np.arange(rows) // 3, arm=np.arange(rows) % 3, group=rng.integers(0, 3, rows))
    return {name: values.tolist() for name, values in numbers.items()}


def draw_request(seed):
    pick, rng = random.Random(seed), np.random.default_rng(seed)
    rows = pick.choice([1, 3, 8, 8, 30, 30, 260])
    columns = every_column(rows, rng)
    names = " ".join(pick.sample(FORMS, pick.choice([1, 1, 2]))).split()
    names += pick.sample(list(columns), pick.choice([0, 0, 1, 3]))
    if "covariance" in names:
        columns.update(estimate=rng.normal(size=(rows, 2)).tolist(),
                       covariance=[[[1, 0], [0, 2]]] * rows)
    body = {name: columns[name] for name in names}
    for name in body:
        if pick.random() < 0.05:
            body[name][pick.randrange(rows)] = pick.choice(ODD_CELLS)
    options = {name: pick.choice(OPTIONS[name])
               for name in pick.sample(list(OPTIONS), pick.choice([0, 1, 1, 2, 3]))}
    if "arm" in body:
        options["control"] = 0
    if pick.random() < 0.2:
        options[pick.choice(list(body)) + "_column"] = pick.choice(names)
    return urlencode(options), body


def check_columns(columns):
    for name in PROBABILITIES & set(columns):
        assert all(value is None or 0 <= value <= 1 + 1e-12 for value in columns[name]), name
    for lower, upper in zip(columns.get("lower", []), columns.get("upper", [])):
        assert None in (lower, upper) or lower <= upper + 1e-9 * abs(upper)


@pytest.mark.parametrize("first_seed", range(0, 3000, 1000))
def test_any_mixture_of_columns_and_options(server, first_seed):
    answered = 0
    for seed in range(first_seed, first_seed + 1000):
        query, body = draw_request(seed)
        with closing(connect(server)) as connection:
            target = f"/v1/lfdr?layout=columns&{query}&fields="
            reply = send(connection, target + "all", body)
            assert reply.status in (200, 422), (seed, reply.body)
            if reply.status == 422:
                continue
            answered += 1
            columns = reply.json()["columns"]
            check_columns(columns)
            field = random.Random(seed).choice(sorted(set(columns) - {"id", "group", "skipped"}))
            alone = send(connection, target + field, body).json()
            assert alone.get("columns", {}).get(field) == columns[field], (seed, field, alone)
    assert answered > 300
