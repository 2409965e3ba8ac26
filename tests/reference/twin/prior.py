"""The prior on effects: its components, their counts, and the choice of se_power and noise."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special, stats


@dataclass
class Estimates:
    t: np.ndarray
    se: np.ndarray
    df: np.ndarray
    count: np.ndarray

    @cached_property
    def typical_se(self) -> float:
        return np.exp(np.average(np.log(self.se), weights=self.count))

    @property
    def log_se(self) -> np.ndarray:
        return np.log(self.se / self.typical_se)


@dataclass
class Cut:
    """Only rows with a normal score past `score`, on one of `sides`, were sent."""
    score: float
    sides: tuple[int, ...]
    unseen: float | None  # how many were not, if that is known


@dataclass
class Prior:
    table: Estimates
    se_power: float
    noise: float
    step: float
    mean: np.ndarray  # the point comes first
    sd: np.ndarray
    pseudo: np.ndarray
    large: np.ndarray  # the part of `pseudo` that stands for large effects
    per_row: np.ndarray  # the weight that one row sent stands for
    weight: np.ndarray
    likelihood: np.ndarray  # [row, component]; a last row may stand for the tests not sent
    row_count: np.ndarray
    shift: float = 0
    shift_chance: float = 0

    def u(self, se: np.ndarray) -> np.ndarray:
        """An effect of b = 1, in the standard errors of rows with this se."""
        fitted, typical = self.table.se, self.table.typical_se
        return (np.clip(se, fitted.min(), fitted.max()) / typical) ** self.se_power * typical / se

    def terms(self, t: float, se: float, df: float) -> tuple[np.ndarray, np.ndarray]:
        """Values of w, and the density of t jointly with each of them, as [w, component]."""
        w, mass = se_ratios(t, df)
        u = self.u(np.array(se))
        spread = np.sqrt(self.noise + (u * self.sd) ** 2)
        return w, mass * w * np.exp(-((t * w - u * self.mean) / spread) ** 2 / 2) / spread

    def likelihood_of(self, rows: Estimates) -> np.ndarray:
        return np.array([self.terms(*row)[1].sum(axis=0) for row in zip(rows.t, rows.se, rows.df)])

    def without(self, likelihood: np.ndarray) -> np.ndarray:
        """The weights less the share of the fitted row, or rows, with this likelihood."""
        share = likelihood * self.weight / (likelihood @ self.weight)[..., None]
        return np.maximum(self.weight - share * self.per_row, self.pseudo * self.per_row)

    def information(self) -> np.ndarray:
        """Minus the Hessian of the fit's objective in the log weights."""
        shares = self.likelihood * self.weight / (self.likelihood @ self.weight)[:, None]
        return shares.T @ (self.row_count[:, None] * shares) + np.diag(self.pseudo)


def se_ratios(t: float, df: float, points: int = 120) -> tuple[np.ndarray, np.ndarray]:
    """Columns of w = se / true se and its probability, even in log w, wide enough for this t."""
    if np.isinf(df):
        return np.ones((1, 1)), np.ones((1, 1))
    low = -np.log(np.hypot(1, t / np.sqrt(df))) - 4.5 / np.sqrt(df) - 12 / df
    log_w, step = np.linspace(low, np.log1p(9 / np.sqrt(df) + 40 / df) / 2, points, retstep=True)
    half = df / 2 * np.exp(2 * log_w[:, None])
    mass = 2 * step * np.exp(df / 2 * np.log(half) - half - special.gammaln(df / 2))
    return np.exp(log_w[:, None]), mass


def lay_out(table: Estimates, se_power: float, noise: float, step: float) -> Prior:
    u = np.exp((se_power - 1) * table.log_se)
    finest = 0.6 / np.average(u ** 4, weights=table.count) ** 0.25
    j = np.arange(-63, 64)
    place = step * j * (1 + (j / 44) ** 4)
    mean, gap = finest * np.sinh(place), finest * np.cosh(place) * step * (1 + 5 * (j / 44) ** 4)
    near = np.abs(mean) < 1e3 * (np.abs(table.t).max() + 4) / u.min()
    mean, gap = mean[near], gap[near]
    flat, small = (0.52 * gap / (1 + (mean / reach) ** 2) for reach in (5.5, 1.4))
    pseudo = np.append(0.17, flat + 0.19 * np.sqrt(step / 0.45) * np.exp(-mean ** 2 / 5))
    prior = Prior(table, se_power, noise, step, np.append(0, mean), np.append(0, 0.55 * gap),
                  pseudo, np.append(0, flat - small), np.ones_like(pseudo), pseudo, np.empty(0),
                  table.count)
    return replace(prior, likelihood=prior.likelihood_of(table))


def solve(likelihood: np.ndarray, count: np.ndarray, pseudo: np.ndarray) -> np.ndarray:
    """Newton's method along the barrier's path, from large pseudo-counts down to the true ones."""
    n = pseudo + count.sum() / len(pseudo)
    for extra in [*np.geomspace(count.sum(), 1e-4, 12), 0]:
        for _ in range(200):
            shares, barrier = likelihood * n / (likelihood @ n)[:, None], pseudo * (1 + extra)
            slope = count @ shares + barrier - n
            curvature = shares.T @ (count[:, None] * shares) + np.diag(barrier)
            step = np.linalg.solve(curvature, slope)
            n = n * (1 + step / max(1, -2 * step.min()))
            if np.abs(step).max() < (0.1 if extra else 1e-7):
                break
        else:
            raise ArithmeticError("the twin's counts did not converge")
    return n


def chances_sent(prior: Prior, cut: Cut) -> np.ndarray:
    """[row, component]: that a test with this row's se and df passes the cut."""
    def of_row(u: float, df: float) -> np.ndarray:
        bound = stats.t.isf(special.ndtr(-cut.score), df) if np.isfinite(df) else cut.score
        w, mass = se_ratios(bound, df)
        return sum((mass * special.ndtr((side * u * prior.mean - bound * w)
                                        / np.hypot(1, u * prior.sd))).sum(axis=0)
                   for side in cut.sides)

    return np.array([of_row(*row) for row in zip(prior.u(prior.table.se), prior.table.df)])


def fit_selected(prior: Prior, cut: Cut, chances: np.ndarray) -> Prior:
    """The tests' standard errors are those of the rows, each over its chance of being sent."""
    sent, count = prior.likelihood, prior.table.count
    for _ in range(100):
        exposure = np.average(chances, axis=0, weights=count / (chances @ prior.weight))
        if cut.unseen is None:
            prior = replace(prior, per_row=1 / np.maximum(exposure, exposure[0]))
        else:
            prior = replace(prior, likelihood=np.vstack([sent, np.maximum(1 - exposure, 0)]),
                            row_count=np.append(count, cut.unseen))
        before = prior.weight
        prior = refit(prior)
        if np.allclose(before, prior.weight, rtol=1e-4):
            break
    if len(cut.sides) == 2:
        return prior
    mirror = np.append(0, prior.weight[:0:-1]) * (cut.sides[0] * prior.mean < 0)
    return replace(prior, weight=np.maximum(prior.weight, mirror / 2))


def refit(prior: Prior) -> Prior:
    counts = solve(prior.likelihood * prior.per_row, prior.row_count, prior.pseudo)
    return replace(prior, weight=counts * prior.per_row)


def fit(table: Estimates, cut: Cut | None, se_power: float, noise: float,
        step: float = 0.45) -> tuple[Prior, float]:
    """Also the sum of each row's log density under the prior from the others."""
    prior = lay_out(table, se_power, noise, step)
    own = prior.likelihood
    chances = chances_sent(prior, cut) if cut else 1
    prior = fit_selected(prior, cut, np.array(chances)) if cut else refit(prior)
    others = prior.without(own)
    return prior, table.count @ np.log((own * others).sum(axis=1) / (chances * others).sum(axis=1))


def step_for(rows: float) -> float:
    return np.clip(0.45 * (rows / 100) ** -0.25, 0.2, 0.45)


def weighted(values: list[float], score: Callable[[float], float]) -> float:
    return special.softmax([score(value) for value in values]) @ values


def choose_se_power(table: Estimates, cut: Cut | None) -> float:
    if table.count @ (table.log_se ** 2 - 10 / (2 * table.df) - 1e-12) <= 0:
        return 1
    return weighted([0, 0.5, 1], lambda power: fit(table, cut, power, 1, 0.8)[1])


def gain_from_peak(prior: Prior, centre: float) -> float:
    """The score test for one more component, a point at `centre` with half the noise."""
    peak = replace(prior, noise=0.5).likelihood_of(replace(prior.table, t=prior.table.t - centre))
    excess = peak[:, 0] * prior.weight.sum() / (prior.likelihood @ prior.weight) - 1
    return max(prior.table.count @ excess, 0) ** 2 / (2 * prior.table.count @ excess ** 2)


def choose_noise(table: Estimates, cut: Cut | None, se_power: float, median_z: float) -> float:
    rows = table.count.sum()
    if cut or rows < 20 or abs(median_z) > 2.5:
        return 1
    handicap = 4 + min(0.004 * rows, np.sqrt(rows) / 8)
    if gain_from_peak(fit(table, None, se_power, 1, step_for(rows))[0], median_z) < handicap / 2:
        return 1
    step = 0.45 if abs(median_z) < 1 else 0.2
    return weighted([1, 0.75, 0.5], lambda noise: (fit(table, None, se_power, noise, step)[1]
                                                   - (noise < 1) * handicap))


def scale_large_effects(prior: Prior) -> Prior:
    """By the rows that their pseudo-counts explain, against how many they would be expected to."""
    rows, own = prior.table.count.sum(), prior.likelihood
    found = prior.table.count @ (own @ prior.large / (own * prior.without(own)).sum(axis=1))
    expected = rows * prior.large.sum() / (prior.weight.sum() - 1)
    factor = min(1, (1.5 + (1 - 1 / rows) * found) / (1.5 + (1 - 1 / rows) * expected)) ** 1.5
    return refit(replace(prior, pseudo=prior.pseudo + (factor - 1) * prior.large))


def learn(table: Estimates, cut: Cut | None, se_power: float, noise: float,
          median_z: float) -> Prior:
    rows = table.count.sum()
    prior = fit(table, cut, se_power, noise, step_for(rows))[0]
    if cut:
        return prior
    return replace(scale_large_effects(prior), shift=median_z,
                   shift_chance=0.25 * (1 - 1 / rows) * np.exp(-median_z ** 2 / 3))
