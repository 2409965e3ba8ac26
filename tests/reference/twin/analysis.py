"""A request's answer under the paper's methods, in the shape of a reply with `layout=columns`."""

import itertools
from typing import Any

import numpy as np
from scipy import optimize, special

from . import discoveries, rows, sets
from .families import Statistics
from .mixture import HIGHEST_LOGIT, LOWEST_LOGIT, Mixture, maximise
from .rows import Request

COLUMNS = ("estimate", "se", "df", "t", "z", "p", "chisq", "covariance", "lfdr", "count")
GRID = np.arange(1, 41) / 2


def usable_rows(request: Request) -> tuple[Request, np.ndarray]:
    """The request with its columns as arrays, less the rows that are skipped; and which remain."""
    columns = {name: np.array(request[name], float) for name in COLUMNS if name in request}
    n = max(len(column) for column in columns.values() if column.ndim)
    columns = {name: column if column.ndim else np.full(n, column)
               for name, column in {"count": np.array(1.0), **columns}.items()}
    used = np.all([np.isfinite(column).reshape(n, -1).all(axis=1)
                   for column in columns.values()], axis=0) & (columns.get("se", 1) != 0)
    return {**request, **{name: column[used] for name, column in columns.items()}}, used


def truncation(request: Request) -> float:
    """With `n_tests` the table is censored at `p_max`, and not truncated."""
    return 1 if "n_tests" in request else request.get("p_max", 1)


def log_densities(statistics: Statistics, locations: np.ndarray, request: Request) -> np.ndarray:
    """One column for the null, then one for each location."""
    def column(xi: float) -> np.ndarray:
        if (p_max := truncation(request)) == 1:
            return statistics.log_density(xi)
        return statistics.log_density(xi) - np.log(statistics.chance_of_p_below(p_max, xi))

    return np.column_stack([column(xi) for xi in [0, *locations]])


def free_locations(statistics: Statistics, request: Request) -> np.ndarray:
    """Every combination from a coarse mesh, then a local search from the best few."""
    def cost(locations: np.ndarray) -> float:
        return -maximise(log_densities(statistics, locations, request), request["count"])[1]

    values = np.sqrt(statistics.values) if statistics.family == "chi-square" else statistics.values
    ends = (values.min(), values.max()) if statistics.signed else (0.1, np.abs(values).max())
    starts = map(np.array, itertools.combinations(np.linspace(ends[0], ends[1], 15),
                                                  request["n_components"] - 1))
    searches = [optimize.minimize(cost, start, method="Nelder-Mead", options={"xatol": 1e-7})
                for start in sorted(starts, key=cost)[:3]]
    return np.sort(min(searches, key=lambda search: search.fun).x)


def choose_locations(statistics: Statistics, request: Request) -> np.ndarray:
    if "locations" in request:
        return np.sort(request["locations"])
    if "n_components" in request:
        return free_locations(statistics, request)
    if not statistics.signed or statistics.alternative == "greater":
        return GRID
    return -GRID if statistics.alternative == "less" else np.concatenate([-GRID[::-1], GRID])


def q_values(lfdr: np.ndarray, statistics: Statistics, request: Request) -> list[np.ndarray]:
    """A q-value jumps when two rows swap rank, so it lies between its ends under a near tie."""
    counts, cut, p_max = request["count"], rows.cut_of(statistics, request), truncation(request)
    most = discoveries.adjusted(statistics.p_values() / p_max, counts,
                                request.get("n_tests", counts.sum()))
    k = discoveries.trust(statistics, counts, cut, p_max)
    if "df" in request and "chisq" not in request:
        k = np.clip(5 / request["df"], k, 1)
    return [np.clip(discoveries.mean_lfdr(lfdr * nudge, lfdr, counts), k * most, most)
            for nudge in (1 - 1e-4, 1, 1 + 1e-4)]


def rates(mixture: Mixture, statistics: Statistics, request: Request) -> sets.Columns:
    method, tail = request.get("method", "propagated"), (1 - request.get("level", 0.95)) / 2
    sent = slice(len(statistics.values))
    limit = mixture.psi(mixture.quantile(request.get("limit_level", 0.8)))[sent]
    psi = {"confidence": lambda: 0 * limit, "mle": lambda: mixture.psi(mixture.mle),
           "limit": lambda: limit, "given": lambda: request["lfdr"],
           "elfdr": mixture.expected_psi, "propagated": mixture.expected_psi}[method]()[sent]
    q_least, q, q_most = q_values(limit, statistics, request)
    least, most = mixture.psi_range(mixture.quantile(tail), mixture.quantile(1 - tail))
    lfdr = {"confidence": np.nan * psi, "propagated": limit}.get(method, psi)
    return {"null_mass": psi, "p": statistics.p_values(), "lfdr": lfdr,
            "lfdr_lower": np.fmin(least[sent], lfdr), "lfdr_upper": np.fmax(most[sent], lfdr),
            "q_value": q, "q_least": q_least, "q_most": q_most,
            "discovery": q <= request.get("fdr", 0.05)}


def describe_pi0(mixture: Mixture, level: float) -> dict[str, float]:
    return {"estimate": special.expit(mixture.mle),
            "lower": special.expit(mixture.quantile((1 - level) / 2)),
            "upper": special.expit(mixture.quantile((1 + level) / 2)),
            "mass_at_0": special.ndtr(mixture.root(LOWEST_LOGIT)),
            "mass_at_1": special.ndtr(-mixture.root(HIGHEST_LOGIT))}


def in_place(values: np.ndarray, used: np.ndarray) -> list[Any]:
    """As JSON has them: null for a skipped row, and for what is not finite."""
    column = np.full(len(used), None)
    column[used] = [value if np.isfinite(value) else None for value in values.tolist()]
    return column.tolist()


@np.errstate(divide="ignore")
def fit_mixture(statistics: Statistics, locations: np.ndarray, request: Request) -> Mixture:
    """The tests that were not sent make one more row: that they fell short of the cut."""
    log_g, counts = log_densities(statistics, locations, request), request["count"]
    if (cut := rows.cut_of(statistics, request)) and cut.unseen:
        p_cut = len(cut.sides) * special.ndtr(-cut.score)
        short = [np.log1p(-np.minimum(np.mean(statistics.chance_of_p_below(p_cut, xi)), 1))
                 for xi in [0, *locations]]
        log_g, counts = np.vstack([log_g, short]), np.append(counts, cut.unseen)
    return Mixture(log_g[:, 0], log_g[:, 1:], counts)


def analyse(request: Request) -> dict[str, Any]:
    request, used = usable_rows(request)
    table = rows.read(request)
    locations = choose_locations(table.statistics, request)
    mixture = fit_mixture(table.statistics, locations, request)
    columns = rates(mixture, table.statistics, request)
    columns |= sets.summarise(table, columns["null_mass"], request)
    return {"n": len(used), "n_used": int(used.sum()),
            "pi0": describe_pi0(mixture, request.get("level", 0.95)),
            "log_likelihood": mixture.log_likelihood,
            "components": [{"location": xi} for xi in [0, *locations]],
            "null_model": dict(zip(("mean", "sd"), table.null_model or ())),
            "columns": {name: in_place(values, used) for name, values in columns.items()}}


def sets_given(request: Request, null_mass: list[float | None]) -> dict[str, list[Any]]:
    """The sets and moments alone, from someone else's null masses."""
    request, used = usable_rows(request)
    columns = sets.summarise(rows.read(request), np.array(null_mass, float)[used], request)
    return {name: in_place(values, used) for name, values in columns.items()}
