"""Counts and means against their twin, and one row an arm against both arms in a row."""

import numpy as np
import pytest
from scipy import special, stats

from harness import post
from twin import forms

ROWS = 300


def analyse(server, fields=("estimate", "se", "z"), **body):
    body = {name: value.tolist() if isinstance(value, np.ndarray) else value
            for name, value in body.items()}
    reply = post(f"{server}/v1/intervals", {**body, "fields": fields, "layout": "columns"})
    assert reply.status == 200, reply.body
    return reply.json()


def expect_rows(reply, rows):
    for name, column in zip(("estimate", "se", "z"), zip(*rows)):
        assert reply["columns"][name] == pytest.approx(column, rel=1e-5, abs=1e-6), name


def counts(seed):
    """From one trial to thousands, with many zeros and some arms that are all successes."""
    random = np.random.default_rng(seed)
    n, control_n = np.ceil(np.exp(random.uniform(-1, 9, (2, ROWS)))).astype(int)
    rate = random.beta(0.4, 1.5, ROWS)
    return {"successes": random.binomial(n, rate), "trials": n,
            "control_successes": random.binomial(control_n, rate), "control_trials": control_n}


def means(seed):
    random = np.random.default_rng(seed)
    n, control_n = random.integers(3, 400, (2, ROWS))
    sd, control_sd = random.uniform(1, 3, (2, ROWS))
    return {"mean": random.normal(20, sd / n**0.5), "sd": sd, "n": n,
            "control_mean": random.normal(20, control_sd / control_n**0.5),
            "control_sd": control_sd, "control_n": control_n}


@pytest.mark.parametrize("make, twin, effect", [
    (counts, forms.two_counts, "ratio"), (counts, forms.two_counts, "odds-ratio"),
    (counts, forms.two_counts, "difference"), (means, forms.two_means, "ratio"),
    (means, forms.two_means, "difference")])
def test_two_arms(server, make, twin, effect):
    table = make(1)
    scale = {} if effect == "difference" else {"scale": "log"}
    reply = analyse(server, **table, effect=effect, **scale)
    expect_rows(reply, [twin(*row, effect) for row in zip(*table.values())])


def test_equal_arms_get_a_half_each_and_come_back_as_a_lift(server):
    reply = analyse(server, successes=[30, 0], trials=200, control_successes=[20, 4],
                    control_trials=200)
    g_test = stats.chi2_contingency([[30, 170], [20, 180]], False, "log-likelihood")[0]
    assert reply["columns"]["estimate"] == pytest.approx([30.5 / 20.5 - 1, 0.5 / 4.5 - 1])
    assert reply["columns"]["z"][0] == pytest.approx(g_test**0.5)
    assert reply["input"]["scale"] == "lift"


@pytest.mark.parametrize("null_value", [0, 0.2, "pooled"])
def test_observed_against_expected(server, null_value):
    random = np.random.default_rng(2)
    expected = np.exp(random.uniform(-4, 6, ROWS))
    seen = random.poisson(1.1 * expected)
    null = np.log(seen.sum() / expected.sum()) if null_value == "pooled" else null_value
    reply = analyse(server, observed=seen, expected=expected, scale="log", null_value=null_value)
    expect_rows(reply, [forms.observed(*row, null) for row in zip(seen, expected)])
    assert reply["null_value"] == pytest.approx(null)


def test_rates_are_compared_with_the_pooled_rate_of_their_group(server):
    random = np.random.default_rng(3)
    n, group = random.integers(1, 300, ROWS), np.arange(ROWS) % 2
    x = random.binomial(n, np.where(group, 0.4, 0.01))
    pooled = [x[group == k].sum() / n[group == k].sum() for k in (0, 1)]
    reply = analyse(server, ("estimate", "z", "lower", "upper"), successes=x, trials=n, group=group)
    log_odds, _, z = zip(*(forms.rate(*row, pooled[k]) for *row, k in zip(x, n, group)))
    assert [one["null_value"] for one in reply["groups"]] == pytest.approx(pooled)
    assert reply["columns"]["estimate"] == pytest.approx(special.expit(log_odds))
    assert reply["columns"]["z"] == pytest.approx(z, abs=1e-6)
    assert 0 < min(reply["columns"]["lower"]) and max(reply["columns"]["upper"]) < 1


def test_new_rates_are_compared_with_the_centre_of_their_stored_fit(server):
    table = {name: column.tolist() for name, column in counts(4).items() if "control" not in name}
    pooled = sum(table["successes"]) / sum(table["trials"])
    other = {**table, "successes": [x // 2 for x in table["successes"]]}
    fits = {name: post(f"{server}/v1/fit", body).json()["fit"]
            for name, body in (("a", table), ("b", other))}
    one = analyse(server, successes=[9], trials=[20], fit=fits["a"], null_value="pooled")
    assert one["columns"]["z"] == pytest.approx([forms.rate(9, 20, pooled)[2]])
    both = analyse(server, successes=[9, 9], trials=[20, 20], group=["b", "a"], fits=fits)
    centres = sum(other["successes"]) / sum(other["trials"]), pooled
    assert both["columns"]["z"] == pytest.approx([forms.rate(9, 20, each)[2] for each in centres])
    assert both["null_value"] is None
    assert [group["null_value"] for group in both["groups"]] == pytest.approx(centres)


def test_estimates_are_pooled_by_their_precision(server):
    random = np.random.default_rng(5)
    sd, n = random.uniform(5, 15, ROWS), random.integers(5, 90, ROWS)
    se = sd / n**0.5
    mean = random.normal(50, se)
    centre = np.average(mean, weights=se**-2)
    reply = analyse(server, estimate=mean, se=se, null_value="pooled")
    assert reply["columns"]["z"] == pytest.approx((mean - centre) / se)
    reply = analyse(server, mean=mean, sd=sd, n=n)
    assert reply["null_value"] == pytest.approx(centre)
    assert reply["columns"]["z"] == pytest.approx(
        stats.norm.ppf(stats.t.cdf((mean - centre) / se, n - 1)), abs=1e-5)


@pytest.mark.parametrize("make", [counts, means])
def test_one_row_an_arm_in_any_order_gives_what_both_arms_in_a_row_do(server, make):
    """Each experiment has two metrics, and in each of them two arms that share a control."""
    wide, row = make(6), np.arange(ROWS)
    own = [name for name in wide if "control" not in name]
    for name in own:
        wide[f"control_{name}"] = wide[f"control_{name}"][row // 2 * 2]
    labels = {"experiment": row // 4, "metric": row // 2 % 2}
    asked = {"fields": ["estimate", "z", "shrunk"], "total": "all", "group_column": "metric"}
    expected = analyse(server, **wide, **labels, **asked)

    long = {name: np.r_[wide[name], wide[f"control_{name}"][::2]] for name in own}
    long |= {name: np.r_[column, column[::2]] for name, column in labels.items()}
    long["arm"] = np.array(["B", "C"] * (ROWS // 2) + ["A"] * (ROWS // 2))
    order = np.random.default_rng(7).permutation(len(long["arm"]))
    reply = analyse(server, **{name: column[order] for name, column in long.items()},
                    control="A", **asked)
    for field in asked["fields"]:
        got = np.array(reply["columns"][field], float)[np.argsort(order)]
        assert got[:ROWS] == pytest.approx(expected["columns"][field], rel=1e-5, abs=1e-7)
        assert np.isnan(got[ROWS:]).all()
    assert "rows_skipped" not in [warning["code"] for warning in reply["warnings"]]
    totals = [{one["group"]: one["total"]["upper"] for one in whole["groups"]}
              for whole in (reply, expected)]
    assert totals[0] == pytest.approx(totals[1], rel=1e-4)


def table_under(header):
    rows = [[50 + 7 * k, 1000, 60 - k, 900, 30, 800] for k in range(6)]
    width = len(header.split(","))
    return "\n".join([header, *(",".join(map(str, row[:width])) for row in rows)]).encode()


@pytest.mark.parametrize("header, named", [
    ("conversions,users,baseline_conversions,baseline_users", "baseline_conversions"),
    ("Variant conversions,Variant visitors,Original conversions", "Original conversions"),
    ("conversions,users,conversions.1,users.1", "conversions.1"),
    ("events,n,events (2019),n (2019)", "events (2019)"),
    ("clicks,impressions,Control CTR", "Control CTR"),
    ("mean,n,sd,old_mean,old_sd,old_n", "old_mean"),
    ("conversions,users,lift", "lift")])
def test_a_table_with_its_own_comparison_is_not_taken_for_one_arm(server, header, named):
    problem = post(f"{server}/v1/intervals", table_under(header)).json()
    assert problem["status"] == 422
    assert f'"{named}"' in problem["detail"].split("The headers are")[0]
    assert post(f"{server}/v1/intervals?null_value=pooled", table_under(header)).status == 200


def test_a_second_arm_is_compared_once_it_is_named(server):
    query = "fields=z&control_successes_column=old_events&control_trials_column=old_n"
    named = post(f"{server}/v1/intervals?{query}", table_under("events,n,old_events,old_n"))
    known = post(f"{server}/v1/intervals?fields=z",
                 table_under("successes,trials,control_successes,control_trials"))
    assert named.json()["rows"] == known.json()["rows"]


@pytest.mark.parametrize("header", [
    "deaths,patients,mortality_rate,beds,region", "clicks,impressions,unique_clicks,new_users",
    "conversions,users,events,sessions", "mean,n,sd,trimmed_mean,median"])
def test_other_columns_leave_one_arm_alone(server, header):
    reply = post(f"{server}/v1/intervals", table_under(header)).json()
    assert "pooled" in reply["input"]["reading"]


def stacked(header, labels):
    rows = [f"x{k},{label},{900 + k},{40 + 9 * k + i}" for k in range(6)
            for i, label in enumerate(labels)]
    return "\n".join([f"{header},trials,successes", *rows]).encode()


@pytest.mark.parametrize("header, labels", [
    ("experiment,group", "01"), ("Test name,colour", ["red", "blue"]), ("campaign,cell", "AB"),
    ("site,period", ["Baseline", "after"])])
def test_arms_under_an_unknown_header_are_not_taken_for_groups(server, header, labels):
    problem = post(f"{server}/v1/intervals", stacked(header, labels)).json()
    assert (problem["code"], problem["column"]) == ("ambiguous_column", 2)
    url = f"{server}/v1/intervals?fields=z&control={labels[0]}"
    known = post(url, stacked("experiment,arm", labels))
    assert post(url, stacked(header, labels)).json()["rows"] == known.json()["rows"]


def test_stacked_measures_of_one_arm_are_groups(server):
    reply = post(f"{server}/v1/intervals", stacked("hospital,measure", ["stroke", "hip"])).json()
    assert reply["input"]["group"] == "measure"
