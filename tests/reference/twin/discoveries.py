"""The q-value: the mean LFDR, kept between the Benjamini-Hochberg p and k times that."""

import numpy as np
from scipy import special, stats

from .families import Statistics
from .prior import Cut
from .rows import z_of_t


def unseen_scores(cut: Cut) -> np.ndarray:
    """Evenly spread null scores that fell short of the cut."""
    law = stats.truncnorm(-cut.score if len(cut.sides) == 2 else -np.inf, cut.score)
    return cut.sides[0] * law.ppf((np.arange(20000) + 0.5) / 20000)


def trust(statistics: Statistics, counts: np.ndarray, cut: Cut | None, p_max: float) -> float:
    """k = 1.1 / var(z) within [1/2, 1]. Without signs, z is a size, which varies less."""
    only_sizes = not statistics.signed or p_max < 1
    z = z_of_t(statistics.values, statistics.df) if statistics.family == "t" else statistics.values
    if only_sizes:
        z = -special.ndtri(np.clip(statistics.p_values() / p_max, 1e-300, 1) / 2)
    if cut and cut.unseen:
        unseen = np.abs(unseen_scores(cut)) if only_sizes else unseen_scores(cut)
        z = np.append(z, unseen)
        counts = np.append(counts, np.full(len(unseen), cut.unseen / len(unseen)))
    if counts.sum() < 2:
        return 1
    mean = np.average(z, weights=counts)
    variance = counts @ (z - mean) ** 2 / (counts.sum() - 1)
    if only_sizes:
        variance /= 1 - 2 / np.pi * np.exp(-1.6 * max(mean - np.sqrt(2 / np.pi), 0))
    return np.clip(1.1 / max(variance, 1e-9), 0.5, 1)


def adjusted(p: np.ndarray, counts: np.ndarray, tests: float) -> np.ndarray:
    stepped = p * tests / [counts[p <= edge].sum() for edge in p]
    return np.array([min(1, stepped[p >= edge].min()) for edge in p])


def mean_lfdr(at: np.ndarray, lfdr: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Of the rows no larger than `at`."""
    return np.array([np.average(lfdr[lfdr <= edge], weights=counts[lfdr <= edge])
                     for edge in np.maximum(at, lfdr.min())])
