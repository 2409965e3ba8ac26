"""Summaries of the hierarchical distribution: mass psi at the null, and 1 - psi spread as C."""

import numpy as np
from scipy import stats

from .rows import Request, Rows

Columns = dict[str, np.ndarray]


class Hierarchical:
    def __init__(self, rows: Rows, psi: np.ndarray, null_value: float):
        # SciPy's t takes no infinite df; at 1e15 it is the normal to the last digit or two.
        self.c = stats.t(np.minimum(rows.statistics.df, 1e15), rows.centre, rows.scale)
        self.psi, self.null_value = psi, null_value

    def quantile(self, beta: float) -> np.ndarray:
        below, above = self.mass_below(self.null_value), self.mass_above(self.null_value)
        return np.select([beta in (0, 1), beta < below, 1 - beta < above],
                         [self.c.ppf(beta), self.c.ppf(beta / (1 - self.psi)),
                          self.c.isf((1 - beta) / (1 - self.psi))], self.null_value)

    def mass_below(self, value: float) -> np.ndarray:
        return (1 - self.psi) * self.c.cdf(value) + self.psi * (self.null_value < value)

    def mass_above(self, value: float) -> np.ndarray:
        return (1 - self.psi) * self.c.sf(value) + self.psi * (self.null_value > value)


def mass_apart_from_null(psi: np.ndarray, level: float) -> np.ndarray:
    return np.where(psi < level, (level - psi) / (1 - psi), np.nan)


def interval(law: Hierarchical, request: Request, band: np.ndarray) -> Columns:
    level, null_value = request.get("level", 0.95), law.null_value
    low, high = request.get("tails", [(1 - level) / 2, (1 + level) / 2])
    a, b = law.c.ppf(low), law.c.ppf(high)
    if request.get("shape") == "highest-density":
        lower, upper = law.c.interval(mass_apart_from_null(law.psi, level))
        includes_null = law.psi > 0
    else:
        lower = np.minimum(law.quantile(low), np.maximum(null_value - band, a))
        upper = np.maximum(law.quantile(high), np.minimum(null_value + band, b))
        includes_null = np.zeros(len(a), bool)
    includes_null |= (lower <= null_value) & (null_value <= upper)
    return {"ci_lower": a, "ci_upper": b, "lower": lower, "upper": upper,
            "includes_null": includes_null}


@np.errstate(divide="ignore", invalid="ignore")
def summarise(rows: Rows, psi: np.ndarray, request: Request) -> Columns:
    if "covariance" in request:
        mass = mass_apart_from_null(psi, request.get("level", 0.95))
        return {"radius": np.sqrt(stats.chi2.ppf(mass, rows.statistics.df))}
    if rows.centre is None or rows.scale is None:
        return {}
    null_value = request.get("null_value", 0)
    law, offset = Hierarchical(rows, psi, null_value), rows.centre - null_value
    on_grid = not request.keys() & {"locations", "n_components"}
    band = request.get("null_band", 0.25 if on_grid else 0) * rows.scale
    negative, positive = law.mass_below(null_value), law.mass_above(null_value)
    columns = {**interval(law, request, band),
               "mean": null_value + (1 - psi) * offset,
               "sd": np.sqrt((1 - psi) * (np.where(psi < 1, law.c.var(), 0) + psi * offset ** 2)),
               "median": law.quantile(0.5),
               "prob_negative": negative, "prob_positive": positive,
               "lfsr": psi + np.minimum(negative, positive)}
    if "threshold" in request:
        columns["prob_above"] = law.mass_above(request["threshold"])
        columns["prob_below"] = law.mass_below(request["threshold"])
    return columns
