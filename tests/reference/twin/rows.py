"""From a request's columns to each row's statistic and confidence distribution."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import optimize, special, stats

from .families import Statistics
from .prior import Cut

Request = dict[str, Any]


@dataclass
class Rows:
    statistics: Statistics
    centre: np.ndarray | None = None  # C is centre + scale * t(df); none for p, chisq and vectors
    scale: np.ndarray | None = None
    null_model: tuple[float, float] | None = None


def z_of_t(t: np.ndarray, df: np.ndarray) -> np.ndarray:
    """Phi^-1(F(t)) through the log of the near tail, which is I_x(df/2, 1/2) / 2."""
    tail = stats.t.sf(np.abs(t), df)
    log_tail = np.log(np.maximum(tail, 1e-300))
    far = (tail < 1e-290) & np.isfinite(df)
    a, x = df[far] / 2, df[far] / (df[far] + t[far] ** 2)
    log_tail[far] = (a * np.log(x) + np.log1p(-x) / 2 - np.log(2 * a) - special.betaln(a, 0.5)
                     + np.log(special.hyp2f1(a + 0.5, 1, a + 1, x)))
    return np.where(np.isfinite(df), -np.sign(t) * special.ndtri_exp(log_tail), t)


def z_of_p(p: np.ndarray, alternative: str) -> np.ndarray:
    if alternative == "two-sided":
        return -special.ndtri_exp(np.log(np.maximum(p, np.nextafter(0, 1))) - np.log(2))
    z = special.ndtri(np.clip(p, np.nextafter(0, 1), np.nextafter(1, 0)))
    return z if alternative == "less" else -z


def empirical_null(z: np.ndarray) -> tuple[float, float]:
    """Efron (2004): a truncated normal, fitted to the centre twice over."""
    def cost(guess: np.ndarray, low: float, high: float) -> float:
        law = stats.norm(guess[0], np.exp(guess[1]))
        inside = z[(low <= z) & (z <= high)]
        return np.log(law.cdf(high) - law.cdf(low)) - law.logpdf(inside).mean()

    reach = max(1, 4.3 * np.exp(-0.26 * np.log10(len(z))))
    mean, sd = np.median(z), stats.iqr(z, scale="normal")
    for _ in range(2):
        best = optimize.minimize(cost, [mean, np.log(sd)], (mean - reach * sd, mean + reach * sd),
                                 "Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-14}).x
        mean, sd = best[0], np.exp(best[1])
    return mean, sd


def read_vectors(request: Request) -> Rows:
    offset = request["estimate"] - np.asarray(request.get("null_value", 0))
    distance = np.einsum("ij,ij->i", offset, np.linalg.solve(request["covariance"], offset))
    df = np.full(len(offset), offset.shape[1])
    return Rows(Statistics("chi-square", distance, df, "two-sided"))


def read_scalars(request: Request, alternative: str) -> Rows:
    centre = next(request[name] for name in ("estimate", "t", "z") if name in request)
    scale, df = request.get("se", np.ones_like(centre)), request.get("df", centre * 0 + np.inf)
    ratio = (centre - request.get("null_value", 0)) / scale
    family = request.get("family", "normal")
    values = z_of_t(ratio, df) if family.endswith("normal") else ratio

    null_model = None
    if request.get("null_model") == "empirical":
        null_model = empirical_null(values)
    elif "null_sd" in request:
        null_model = request["null_mean"], request["null_sd"]
    mean, sd = null_model or (0, 1)
    statistics = Statistics(family, (values - mean) / sd, df, alternative)
    return Rows(statistics, centre - mean * scale, scale * sd, null_model)


def read(request: Request) -> Rows:
    alternative = request.get("alternative", "two-sided")
    if "covariance" in request:
        return read_vectors(request)
    if "chisq" in request:
        return Rows(Statistics("chi-square", request["chisq"], request["df"], alternative))
    if request.keys() & {"estimate", "t", "z"}:
        return read_scalars(request, alternative)
    family = "folded-normal" if alternative == "two-sided" else "normal"
    z = z_of_p(request["p"], alternative)
    return Rows(Statistics(family, z, np.full(len(z), np.inf), alternative))


def cut_of(statistics: Statistics, request: Request) -> Cut | None:
    """At `p_max`, or with `n_tests` alone at the weakest row."""
    unseen = request["n_tests"] - request["count"].sum() if "n_tests" in request else None
    p_max = request.get("p_max", 1)
    if unseen == 0 or (unseen is None and p_max == 1):
        return None
    sides = {"greater": (1,), "less": (-1,), "two-sided": (1, -1)}[statistics.alternative]
    p = p_max if p_max < 1 else statistics.p_values().max()
    return Cut(-special.ndtri(p / len(sides)), sides, unseen)
