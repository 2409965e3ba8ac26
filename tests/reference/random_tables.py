"""Seeded random requests: a kind of input, a population of effects, a size and some options."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy import stats

Request = dict[str, Any]

POPULATIONS: dict[str, Callable[[Generator, int], np.ndarray]] = {
    "all null": lambda rng, n: np.zeros(n),
    "some at +2": lambda rng, n: 2.0 * (rng.random(n) < 0.3),
    "few at 3 or -3": lambda rng, n: rng.choice([-3.0, 0, 3], n, p=[0.05, 0.9, 0.05]),
    "some spread": lambda rng, n: rng.normal(0, 2, n) * (rng.random(n) < 0.2),
    "faint": lambda rng, n: rng.normal(0, 0.5, n),
    "heavy tails": lambda rng, n: 3 * rng.standard_t(1.5, n) * (rng.random(n) < 0.15),
    "all signal": lambda rng, n: rng.normal(0, 3, n),
    "all far": lambda rng, n: rng.normal(6, 1, n),
}


def pick(rng: Generator, *choices: Any) -> Any:
    return choices[rng.integers(len(choices))]


def z_scores(rng: Generator, effects: np.ndarray) -> Request:
    return {"z": rng.normal(effects)}


def estimates(rng: Generator, effects: np.ndarray) -> Request:
    se = rng.lognormal(pick(rng, -12, 0, 8), 1, len(effects))
    null_value = pick(rng, 0, np.median(se))
    return {"estimate": null_value + se * rng.normal(effects), "se": se, "null_value": null_value}


def one_df(rng: Generator, effects: np.ndarray) -> Request:
    df = pick(rng, 1, 2.5, 4, 30, 1000)
    return {"t": rng.normal(effects) / np.sqrt(rng.chisquare(df, len(effects)) / df), "df": df}


def varying_df(rng: Generator, effects: np.ndarray) -> Request:
    df, se = rng.uniform(1.5, pick(rng, 6, 200), len(effects)), rng.lognormal(0, 1, len(effects))
    t = rng.normal(effects) / np.sqrt(rng.chisquare(df) / df)
    return {"estimate": t * se, "se": se, "df": df}


def one_sided(rng: Generator, effects: np.ndarray) -> Request:
    sign, alternative = pick(rng, (1, "greater"), (-1, "less"))
    return {"z": sign * rng.normal(np.abs(effects)), "alternative": alternative}


def p_values(rng: Generator, effects: np.ndarray) -> Request:
    return {"p": 2 * stats.norm.sf(np.abs(rng.normal(effects)))}


def one_sided_p(rng: Generator, effects: np.ndarray) -> Request:
    return {"p": stats.norm.sf(rng.normal(np.abs(effects))),
            "alternative": pick(rng, "greater", "less")}


def small_p_only(rng: Generator, effects: np.ndarray) -> Request:
    p, p_max = np.append(p_values(rng, effects)["p"], 0.01), pick(rng, 0.05, 0.5)
    return {"p": p[p <= p_max], "p_max": p_max}


def top_list(rng: Generator, effects: np.ndarray) -> Request:
    z = np.append(rng.normal(np.tile(effects, 3)), 2.8)
    z = z[np.abs(z) > 1.96]
    return {**pick(rng, {"z": z}, {"p": 2 * stats.norm.sf(np.abs(z))}),
            **pick(rng, {}, {"p_max": 0.05}), "n_tests": 3 * len(effects) + 5}


def counted(rng: Generator, effects: np.ndarray) -> Request:
    z, count = np.unique(rng.normal(np.tile(effects, 20)).round(1), return_counts=True)
    return {"z": z, "count": count}


def shifted_null(rng: Generator, effects: np.ndarray) -> Request:
    return {"z": 0.3 + 1.4 * rng.normal(effects), "null_mean": 0.3, "null_sd": 1.4}


def chi_squares(rng: Generator, effects: np.ndarray) -> Request:
    df = pick(rng, 1, 2, 9, rng.integers(1, 30, len(effects)))
    return {"chisq": rng.noncentral_chisquare(df, effects ** 2), "df": df}


def vectors(rng: Generator, effects: np.ndarray) -> Request:
    n, d = len(effects), pick(rng, 2, 3, 6)
    root = np.eye(d) + rng.normal(0, 0.15, (n, d, d))
    standard = rng.normal(effects[:, None] / np.sqrt(d), 1, (n, d))
    return {"estimate": np.einsum("nij,nj->ni", root, standard), "shape": "highest-density",
            "covariance": np.einsum("nij,nkj->nik", root, root)}


KINDS: dict[str, Callable[[Generator, np.ndarray], Request]] = {
    **{kind.__name__: kind for kind in (
        z_scores, estimates, one_df, varying_df, one_sided, p_values, one_sided_p, small_p_only,
        top_list, counted, shifted_null, chi_squares, vectors)},
    "folded_normal": lambda rng, effects: {**z_scores(rng, effects), "family": "folded-normal"},
    "t": lambda rng, effects: {**pick(rng, one_df, varying_df)(rng, effects), "family": "t"},
    "folded_t": lambda rng, effects: {**one_df(rng, effects), "family": "folded-t"},
}


def known_locations(rng: Generator, data: Request) -> Request:
    sizes = pick(rng, [2], [0.7], [1, 3.5], [1.5, 3, 8])
    unsigned = data.keys() & {"p", "chisq", "covariance"} or "folded" in data.get("family", "")
    if data.get("alternative") == "less":
        return {"locations": [-size for size in sizes]}
    return {"locations": sizes if unsigned or "alternative" in data else [*sizes, -2.5]}


def set_options(rng: Generator, data: Request) -> Request:
    if data.keys() & {"p", "chisq", "covariance"}:
        return {}
    return {**pick(rng, {}, {}, {"shape": "highest-density"}, {"tails": [0.01, 0.8]},
                   {"tails": [0.05, 1]}, {"null_band": 0.6}),
            "threshold": np.median(data.get("estimate", 0.7))}


def as_json(chosen: Request) -> Request:
    return {name: np.asarray(value).tolist() for name, value in chosen.items()}


def request(seed: int, kind: str, size: int) -> Request:
    rng = np.random.default_rng([seed, size, *kind.encode()])
    data = KINDS[kind](rng, pick(rng, *POPULATIONS.values())(rng, size))
    chosen = {**data, **set_options(rng, data),
              **pick(rng, {}, {}, known_locations(rng, data)),
              **pick(rng, {}, {"level": 0.8}, {"limit_level": 0.6}, {"fdr": 0.2}),
              "method": pick(rng, "propagated", "propagated", "elfdr", "limit", "mle",
                             "confidence" if "threshold" in set_options(rng, data) else "elfdr")}
    return as_json(chosen)
