"""What the prior says of a table: a total, a planned test, and the effects' distribution."""

import numpy as np
from scipy import optimize, special, stats

from .posterior import Posterior
from .prior import Estimates, Prior

Summary = dict[str, float]


def with_limits(estimate: float, margin: float) -> Summary:
    return {"estimate": estimate, "lower": estimate - margin, "upper": estimate + margin}


def sure_noise(noise: float, shift: float) -> float:
    return noise if noise < 0.8 and abs(shift) < 1.5 else 1


def total(prior: Prior, rows: Estimates, level: float, was_fitted: bool = True,
          covariance: np.ndarray | None = None) -> Summary:
    """`covariance` is that of the rows' errors, where they share controls."""
    each = [Posterior(prior, *row, was_fitted) for row in zip(rows.t, rows.se, rows.df)]
    amount, variances = rows.count * rows.se, np.array([row.variance for row in each])
    pull = amount @ np.array([row.pull for row in each])
    means = amount * np.array([row.mean for row in each])
    follows = np.array([row.own_variance for row in each])
    sensitivity = np.linalg.solve(prior.information(), pull)
    own = sure_noise(prior.noise, prior.shift)
    shared = np.sqrt(1 - own) * np.minimum(rows.se, prior.table.typical_se)
    biases = np.array([2 * sensitivity @ prior.pseudo,
                       0.25 * prior.step * means @ np.maximum(1 - follows, 0),
                       0.25 * means @ (1 / np.maximum(rows.df, 1)), rows.count @ shared])
    variance = amount * rows.se @ variances + sensitivity @ pull + biases @ biases
    if covariance is not None:
        variance += follows @ (covariance - np.diag(np.diag(covariance))) @ follows
    return {"n": rows.count.sum(),
            **with_limits(means.sum(), special.ndtri((1 + level) / 2) * np.sqrt(variance))}


def own_shares(prior: Prior) -> np.ndarray:
    """The table's own effects: the weights less their pseudo-counts."""
    evidence = np.maximum(prior.weight - prior.pseudo, 0)
    return evidence / evidence.sum()


def units(prior: Prior) -> np.ndarray:
    return prior.u(prior.table.se) * prior.table.se


def plan(prior: Prior, se: float, level: float) -> Summary:
    """Dense sums over every fitted row's se, every component, and the effect within it."""
    x, critical = np.linspace(-6, 6, 241), special.ndtri((1 + level) / 2)
    shares = own_shares(prior)
    used = shares > 1e-9
    effect = units(prior)[:, None, None] * (prior.mean[used, None] + prior.sd[used, None] * x) / se
    weight = prior.table.count[:, None, None] * shares[used, None] * np.exp(-x * x / 2)
    weight /= weight.sum()
    up, down = special.ndtr(effect - critical), special.ndtr(-effect - critical)
    size = (effect * (up - down) + stats.norm.pdf(critical - effect)
            + stats.norm.pdf(critical + effect))
    power = (weight * (up + down)).sum()
    return {"se": se, "power": power,
            "wrong_sign": (weight * np.where(effect > 0, down, up)).sum() / power,
            "exaggeration": (weight * size).sum() / (weight * np.abs(effect) * (up + down)).sum(),
            "expected_gain": se * (weight * effect * up).sum()}


def share_positive(prior: Prior) -> float:
    return own_shares(prior)[1:] @ special.ndtr(prior.mean[1:] / prior.sd[1:])


def prior_moments(prior: Prior) -> tuple[float, float]:
    """The mean and sd of the effects, over the fitted rows' standard errors."""
    unbiased = units(prior) * (1 + prior.se_power / (4 * prior.table.df))
    first, second = np.average([unbiased, units(prior) ** 2], axis=1, weights=prior.table.count)
    # Bumps far beyond every row have tiny shares, but no finite second moment between them.
    reach = np.max((np.abs(prior.table.t) + 4) / prior.u(prior.table.se))
    shares = own_shares(prior) * (np.abs(prior.mean) < 4 * reach)
    mean = first * shares @ prior.mean
    square = second * shares @ (prior.mean ** 2 + prior.sd ** 2)
    return mean, np.sqrt(square - mean ** 2)


def random_effects(estimate: np.ndarray, se: np.ndarray, noise: float,
                   level: float) -> tuple[Summary, float]:
    """The mean, with modified Knapp-Hartung limits, and the sd, by restricted likelihood."""
    def pool(sd: float) -> tuple[np.ndarray, float, float]:
        weight = 1 / (sd ** 2 + noise * se ** 2)
        mean = np.average(estimate, weights=weight)
        return weight, mean, weight @ (estimate - mean) ** 2

    def deviance(sd: float) -> float:
        weight, _, q = pool(sd)
        return q - np.log(weight).sum() + np.log(weight.sum())

    mesh = np.linspace(0, np.ptp(estimate), 2001)
    best = min(mesh, key=deviance)
    sd = abs(optimize.minimize_scalar(deviance, bounds=(best - mesh[1], best + mesh[1]),
                                      method="bounded", options={"xatol": 1e-6 * mesh[1]}).x)
    (weight, mean, q), df = pool(sd), len(se) - 1
    shared = (1 - noise) * stats.gmean(se) ** 2
    margin = stats.t.ppf((1 + level) / 2, df) * np.sqrt(max(q / df, 1) / weight.sum() + shared)
    return with_limits(mean, margin), sd
