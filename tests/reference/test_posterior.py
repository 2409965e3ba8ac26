"""The posterior against its twin on seeded random tables, to the accuracy in docs/method.md.

The server finds se_power, noise and the median z only roughly. So the twin first checks those
three, and then starts from the server's, which lets it be strict about all that follows.
"""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from random_tables import POPULATIONS, as_json, pick
from test_against_twin import SEEDS, ask
from twin import prior, summaries
from twin.learning import read_table
from twin.posterior import Posterior

TRIALS = ([(seed, size) for seed in range(SEEDS) for size in (1, 2, 8, 30, 120, 400)]
          or [(0, 1), (0, 8), (0, 40)])
ROWS_COMPARED = 8


def measured(rng, effects, se_spread=0.7, df=None):
    """The effects grow with the se as a power of it, which the server is not told."""
    size = len(effects)
    unit, se = pick(rng, 1e-6, 1, 300), rng.lognormal(0, se_spread, size)
    estimate = rng.normal(effects * se ** pick(rng, 0, 0.5, 1), se)
    if df is None:
        return {"estimate": unit * estimate, "se": unit * se}
    return {"estimate": unit * estimate, "se": unit * se * np.sqrt(rng.chisquare(df, size) / df),
            "df": df}


def significant(rng, effects, df=None, alternative="two-sided"):
    table = measured(rng, np.append(np.tile(effects, 3), 30), 0.4, df)
    t, law = table["estimate"] / table["se"], stats.t(df or 1e15)
    sent = (law.sf(t) if alternative == "greater" else 2 * law.sf(np.abs(t))) < 0.05
    return {**table, "estimate": table["estimate"][sent], "se": table["se"][sent],
            "alternative": alternative, "p_max": 0.05}


def moved(rng, effects):
    table = measured(rng, effects)
    null_value = 3 * table["se"][0]
    return {**table, "estimate": table["estimate"] + null_value, "null_value": null_value,
            "tails": pick(rng, [0.01, 0.8], [0.05, 1], [0.3, 0.999])}


KINDS = {
    "z": lambda rng, effects: {"z": rng.normal(effects), "level": pick(rng, 0.5, 0.95, 0.99)},
    "unequal se": measured,
    "null value and tails": moved,
    "one df": lambda rng, effects: measured(rng, effects, 0, pick(rng, 3, 6, 25, 200)),
    "t family": lambda rng, effects: {**measured(rng, effects, 0, 5), "family": "t"},
    "many df": lambda rng, effects: measured(rng, effects, 0.9, rng.uniform(3, 60, len(effects))),
    "count": lambda rng, effects: {**measured(rng, effects),
                                   "count": rng.integers(1, 4, len(effects))},
    "stated null": lambda rng, effects: {"z": 0.3 + 1.4 * rng.normal(effects), "null_mean": 0.3,
                                         "null_sd": 1.4},
    "shared error": lambda rng, effects: {"z": rng.normal(effects * 0.3, 0.7) + rng.normal(0, 0.7)},
    "p_max": lambda rng, effects: significant(rng, effects, pick(rng, None, None, 12),
                                              pick(rng, "two-sided", "greater")),
    "n_tests": lambda rng, effects: {**significant(rng, effects, pick(rng, None, None, 12)),
                                     "n_tests": 3 * len(effects) + 2},
}


def draw(seed, size, kind):
    rng = np.random.default_rng([seed, size, *kind.encode()])
    effects = np.clip(pick(rng, *POPULATIONS.values())(rng, size), -200, 200)
    request = as_json({"p_max": 1, **KINDS[kind](rng, effects)})
    threshold = request.get("null_value", 0) + pick(rng, -0.4, 1) * np.median(request.get("se", 1))
    return {**request, "threshold": float(threshold)}


def learn(server, request):
    table, findings = read_table(request), ask(server, "fit", request)
    stored = findings["fit"]["prior"]
    se_power, noise = stored["se_power"], stored["noise"]
    assert se_power == pytest.approx(prior.choose_se_power(table.estimates, table.cut), abs=0.05)
    assert noise == pytest.approx(
        prior.choose_noise(table.estimates, table.cut, se_power, stored["shift"]), abs=0.15)
    if not table.cut:
        assert stored["shift"] == pytest.approx(table.median_z, abs=0.08)
    return prior.learn(table.estimates, table.cut, se_power, noise, stored["shift"]), findings


def accuracy(learnt):
    """In standard errors. A longer table is binned."""
    return 0.03 if len(learnt.table.t) <= 128 else 0.1


def compare_row(request, got, want, se, near):
    """`got` is the server's row. A quantile may jump, so its level has some slack as well."""
    null, level = request.get("null_value", 0), request.get("level", 0.95)
    low, high = request.get("tails", [(1 - level) / 2, (1 + level) / 2])
    for name, at in ("lower", low), ("upper", high), ("median", 0.5):
        if at == 1:
            assert got[name] is None
            continue
        slack = 0.03 * min(at, 1 - at)
        assert (want.quantile(at - slack) - near <= (got[name] - null) / se
                <= want.quantile(at + slack) + near), name
    threshold = (request["threshold"] - null) / se
    chances = {"null_mass": want.null_mass, "prob_positive": want.above(0),
               "prob_negative": want.below(0), "prob_above": want.above(threshold),
               "prob_below": want.below(threshold)}
    if request.get("alternative", "two-sided") == "two-sided":
        chances["lfsr"] = max(want.null_mass + min(want.above(0), want.below(0)), got["lfdr"])
    assert {name: got[name] for name in chances} == pytest.approx(chances, abs=0.01)
    assert got["prob_replicate"] == pytest.approx(want.prob_replicate(level),
                                                  abs=0.01 if np.isinf(want.df) else 0.07)
    assert got["shrunk"] == got["mean"]
    assert (got["mean"] - null) / se == pytest.approx(want.mean, abs=near)
    assert got["sd"] / se == pytest.approx(np.sqrt(want.variance), abs=near, rel=0.02)
    assert got["expected_loss"] / se == pytest.approx(want.expected_loss(), abs=near)


def compare_rows(server, request, learnt, was_fitted=True):
    """At evenly spaced ranks of t, the least and the greatest among them."""
    reply, rows = ask(server, "intervals", request), read_table(request).estimates
    assert reply["method"] == "posterior"
    ranks = np.linspace(0, len(rows.t) - 1, ROWS_COMPARED).astype(int)
    for i in np.unique(np.argsort(rows.t)[ranks]):
        want = Posterior(learnt, rows.t[i], rows.se[i], rows.df[i], was_fitted)
        got = {name: column[i] for name, column in reply["columns"].items()}
        compare_row(request, got, want, rows.se[i], accuracy(learnt))


def compare_total(got, want, slack):
    width = want["upper"] - want["lower"]
    assert {name: got[name] for name in want} == pytest.approx(want, abs=slack * width)


def winners(request):
    rows = read_table(request).estimates
    chosen = rows.t >= np.quantile(rows.t, 0.8)
    return ({**request, "total": "selected", "selected": chosen.astype(int).tolist()},
            prior.Estimates(rows.t[chosen], rows.se[chosen], rows.df[chosen], rows.count[chosen]))


def compare_plan(server, request, learnt):
    planned = [learnt.table.typical_se * factor for factor in (0.25, 2)]
    for got in ask(server, "lfdr", {**request, "plan_se": planned})["plan"]:
        want = summaries.plan(learnt, got["se"], request.get("level", 0.95))
        gain = want.pop("expected_gain")
        assert got.pop("expected_gain") == pytest.approx(gain, rel=0.05, abs=0.003 * got["se"])
        assert got == pytest.approx(want, rel=0.05, abs=0.003)


def compare(server, request):
    learnt, findings = learn(server, request)
    compare_rows(server, request, learnt)
    selecting, chosen = winners(request)
    compare_total(ask(server, "fit", selecting)["total"],
                  summaries.total(learnt, chosen, request.get("level", 0.95)), accuracy(learnt))
    if request.get("alternative") == "greater":
        return  # a cut that hides one side leaves no `plan` and no `effects`
    compare_plan(server, request, learnt)
    assert findings["effects"]["share_positive"]["estimate"] == pytest.approx(
        summaries.share_positive(learnt), abs=0.01)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed, size", TRIALS)
def test_random_table(server, seed, size, kind):
    compare(server, draw(seed, size, kind))


@pytest.mark.parametrize("seed", range(SEEDS or 1))
def test_a_table_long_enough_for_bins_and_the_lattice(server, seed):
    compare(server, draw(seed, 1000, "unequal se" if SEEDS else "z"))


@pytest.mark.parametrize("seed", range(SEEDS or 1))
def test_a_total_of_arms_that_share_controls(server, seed):
    """Ten experiments of four arms. Each arm's mean has an error of 1, and its control's of 2."""
    rng, experiment = np.random.default_rng(seed), np.repeat(np.arange(10), 5)
    is_control = np.arange(50) % 5 == 0
    sd = np.where(is_control, 2000, 1000)
    mean = rng.normal(np.where(is_control, 0, rng.normal(0, 4, 50)), sd / 1000)
    arms = as_json({"experiment": experiment, "arm": ["control", *"abcd"] * 10, "mean": mean,
                    "sd": sd, "n": np.full(50, 1000000), "effect": "difference"})
    differences = as_json({"estimate": (mean - mean[5 * experiment])[~is_control],
                           "se": np.full(40, np.sqrt(5))})
    learnt, _ = learn(server, differences)
    covariance = 4 * np.equal.outer(experiment[~is_control], experiment[~is_control])
    compare_total(ask(server, "fit", {**arms, "total": "all"})["total"],
                  summaries.total(learnt, learnt.table, 0.95, covariance=covariance), 0.01)


@pytest.mark.parametrize("seed, size", [*TRIALS[1:], (0, 600)])
def test_the_moments_of_effects_are_a_meta_analysis(server, seed, size):
    rng = np.random.default_rng([seed, size])
    se = rng.lognormal(0, 0.5, max(size, 3))
    estimate = rng.normal(rng.normal(0.4, pick(rng, 0, 0.5, 2), len(se)), se)
    findings = ask(server, "fit", as_json({"estimate": estimate, "se": se, "p_max": 1}))
    got, noise = findings["effects"], findings["fit"]["prior"]["noise"]
    noise = summaries.sure_noise(noise, findings["fit"]["prior"]["shift"])
    mean, sd = summaries.random_effects(estimate, se, noise, 0.95)
    if got["se_power"] > 0.25:  # the limits then also allow for effects that grow with se
        assert got["mean"]["lower"] <= mean["lower"] + 0.01
        assert got["mean"]["upper"] >= mean["upper"] - 0.01
        assert got["mean"]["estimate"] == pytest.approx(mean["estimate"], abs=0.01)
    else:
        compare_total(got["mean"], mean, 0.01)
    assert got["sd"]["estimate"] == pytest.approx(sd, abs=0.02)


@pytest.mark.parametrize("seed, size", TRIALS[1:])
def test_the_moments_of_a_cut_table_are_the_priors(server, seed, size):
    learnt, findings = learn(server, draw(seed, size, "n_tests"))
    mean, sd = summaries.prior_moments(learnt)
    assert findings["effects"]["mean"]["estimate"] == pytest.approx(mean, abs=0.02 * sd)
    assert findings["effects"]["sd"]["estimate"] == pytest.approx(sd, rel=0.03)


@pytest.mark.parametrize("noisier", [0.3, 1, 5] if SEEDS else [5])
@pytest.mark.parametrize("seed", range(SEEDS or 1))
def test_new_rows_against_a_stored_fit(server, seed, noisier):
    rng = np.random.default_rng(seed)
    effects = rng.normal(0, 2, 320) * (rng.random(320) < 0.4)
    se = 0.02 * rng.lognormal(0, 0.5, 320) * np.repeat([1, noisier], [300, 20])
    estimate = rng.normal(0.02 * effects, se)
    learnt, findings = learn(server, as_json({"estimate": estimate[:300], "se": se[:300]}))
    request = as_json({"estimate": estimate[300:], "se": se[300:], "threshold": 0.01,
                       "fit": findings["fit"]})
    compare_rows(server, request, learnt, was_fitted=False)
    compare_plan(server, request, learnt)
    selecting, chosen = winners(request)
    compare_total(ask(server, "lfdr", selecting)["total"],
                  summaries.total(learnt, chosen, 0.95, was_fitted=False), 0.03)

    def density(t, se):
        rows = replace(learnt.table, t=np.full(len(se), t), se=se)
        return np.mean(learnt.likelihood_of(rows) @ learnt.weight)

    factor = [max(1, density(x / s, se[:300]) / density(x / s, np.array([s])))
              for x, s in zip(estimate[300:], se[300:])]
    got, plain = (ask(server, "lfdr", {**request, "method": method})["columns"]
                  for method in ("posterior", "propagated"))
    for name in "lfdr", "lfdr_lower", "lfdr_upper", "q_value":
        assert got[name] == pytest.approx(np.minimum(np.multiply(factor, plain[name]), 1), rel=0.03)
