"""The mixture by maximum likelihood, and the confidence distribution K of pi0.

Everything is a function of the logit of pi0, since a tiny ELFDR comes from pi0 very near 1.
"""

from functools import cache

import numpy as np
from scipy import optimize, special

LOWEST_LOGIT, HIGHEST_LOGIT = -40.0, 280.0  # what lies above adds under 1e-110 to any ELFDR
LAST_ROOT = 24  # likewise


def maximise(log_g: np.ndarray, counts: np.ndarray,
             start: np.ndarray | None = None) -> tuple[np.ndarray, float]:
    """The weights, and the maximum, of sum_i counts_i log sum_j w_j g_ij over the simplex.

    Newton steps by non-negative least squares (Wang 2007). The problem is concave, so the largest
    directional derivative bounds the distance to the maximum, and that is the test for stopping.
    """
    peak = log_g.max(axis=1)
    g = np.exp(log_g - peak[:, None])
    uniform = np.full(g.shape[1], 1 / g.shape[1])
    w = uniform if start is None else start + 1e-12 * uniform
    share = np.sqrt(counts / counts.sum())[:, None]
    for _ in range(500):
        ratio = g / (g @ w)[:, None]
        if (counts @ ratio).max() / counts.sum() - 1 < 1e-11:
            return w, counts @ (np.log(g @ w) + peak)
        target = optimize.nnls(np.vstack([share * (ratio - 2), np.ones_like(w)]),
                               np.append(0 * counts, 1), maxiter=100 * len(w))[0]
        target /= target.sum()
        # Shorten the step until no row's density halves, which keeps the quadratic model fair.
        w = w + (target - w) * min(1, 0.5 / max(1 - (ratio @ target).min(), 0.5))
    raise ArithmeticError("the twin's solver did not converge")


class Mixture:
    def __init__(self, log_null: np.ndarray, log_others: np.ndarray, counts: np.ndarray):
        self.log_null, self.log_others, self.counts = log_null, log_others, counts
        weights, self.log_likelihood = maximise(np.column_stack([log_null, log_others]), counts)
        weights[weights < 1e-11] = 0
        with np.errstate(divide="ignore"):
            self.mle = np.log(weights[0]) - np.log(weights[1:].sum())
        self._solved: dict[float, np.ndarray] = {}
        self.profile = cache(self._profile)

    def _profile(self, logit: float) -> tuple[float, np.ndarray]:
        """The signed likelihood root, and every row's Psi, with the weights refitted at pi0."""
        null = special.log_expit(logit) + self.log_null
        others = special.log_expit(-logit) + self.log_others
        finite = np.clip(logit, LOWEST_LOGIT, HIGHEST_LOGIT)
        nearest = min(self._solved, key=lambda other: abs(other - finite), default=np.nan)
        w, value = maximise(np.logaddexp(null[:, None], others), self.counts,
                            self._solved.get(nearest))
        self._solved[finite] = w
        root = np.sqrt(2 * max(self.log_likelihood - value, 0))
        psi = special.expit(logit + self.log_null - special.logsumexp(self.log_others, 1, w))
        return (root if logit > self.mle else -root), psi

    def root(self, logit: float) -> float:
        return self.profile(logit)[0]

    def psi(self, logit: float) -> np.ndarray:
        return self.profile(logit)[1]

    def psi_range(self, low: float, high: float) -> tuple[np.ndarray, np.ndarray]:
        """The weights are refitted along with pi0, so Psi may turn between the two logits."""
        between = special.logit(np.linspace(special.expit(low), special.expit(high), 14)[1:-1])
        solved = [logit for logit in self._solved if low < logit < high]
        values = [self.psi(logit) for logit in [low, *between, *solved, high]]
        return np.min(values, axis=0), np.max(values, axis=0)

    def quantile(self, level: float) -> float:
        """The logit of K^-1(level)."""
        return self._logit_at_root(special.ndtri(level))

    def _logit_at_root(self, goal: float) -> float:
        if goal <= self.root(LOWEST_LOGIT):
            return -np.inf
        if goal >= self.root(HIGHEST_LOGIT):
            return np.inf
        return optimize.brentq(lambda logit: self.root(logit) - goal, LOWEST_LOGIT, HIGHEST_LOGIT,
                               xtol=1e-9)

    def _trapezoid(self, low: float, high: float) -> np.ndarray:
        a, b = self.root(low), self.root(high)
        mass = special.ndtr(-a) - special.ndtr(-b) if a > 0 else special.ndtr(b) - special.ndtr(a)
        return mass * (self.psi(low) + self.psi(high)) / 2

    def _gap(self, low: float, high: float) -> tuple[np.ndarray, np.ndarray]:
        """Richardson's estimate of the integral over one gap, and the size of its correction."""
        middle = (low + high) / 2
        halves = self._trapezoid(low, middle) + self._trapezoid(middle, high)
        correction = (halves - self._trapezoid(low, high)) / 3
        return halves + correction, np.abs(correction)

    def expected_psi(self) -> np.ndarray:
        """The integral of Psi dK, with both point masses. Gaps are halved until all rows agree."""
        by_root = [self._logit_at_root(root) for root in [*range(-5, 6), LAST_ROOT]]
        by_logit = np.arange(LOWEST_LOGIT, min(by_root[-1], HIGHEST_LOGIT), 4)
        nodes = np.unique(np.clip([*by_root, *by_logit, np.inf], LOWEST_LOGIT, HIGHEST_LOGIT))
        gap = cache(self._gap)
        while True:
            parts, errors = map(np.array, zip(*map(gap, nodes[:-1], nodes[1:])))
            total = parts.sum(axis=0) + special.ndtr(-self.root(HIGHEST_LOGIT))
            rough = (errors > np.clip(1e-3 * total, 1e-105, 1e-6)).any(axis=1)
            if not rough.any():
                return np.clip(total, 0, 1)
            nodes = np.union1d(nodes, (nodes[:-1] + nodes[1:])[rough] / 2)
