"""One row's posterior, in its own standard errors: a point at 0, and very many normal terms."""

import numpy as np
from scipy import optimize, special, stats

from .prior import Prior, se_ratios


class Posterior:
    def __init__(self, prior: Prior, t: float, se: float, df: float, was_fitted: bool = True):
        w, joint = prior.terms(t, se, df)
        joint = joint * (prior.without(joint.sum(axis=0)) if was_fitted else prior.weight)
        joint /= joint.sum()
        u = prior.u(np.array(se))
        kept = 1 / (1 + prior.noise / np.maximum(u * prior.sd, 1e-100) ** 2)
        centre = (kept * t * w + (1 - kept) * u * prior.mean) / w
        sd = np.sqrt(kept * prior.noise + 1 - prior.noise) * (prior.sd > 0) / w

        self.t, self.df = t, df
        self.mean = (joint * centre).sum()
        self.pull = (joint * (centre - self.mean)).sum(axis=0)  # d mean / d log weight
        chance, shift = prior.shift_chance, prior.shift * min(1, prior.table.typical_se / se)
        chance *= shift != 0
        self.own_variance = (joint * (sd ** 2 + (centre - self.mean) ** 2)).sum()
        self.variance = self.own_variance + chance * (1 - chance) * shift ** 2

        # In the copy that a shared error moves, the point is widened to the narrowest bump.
        point_sd = min(u * prior.sd[1:].min(), 0.1)
        self.null_mass = (1 - chance) * joint[:, 0].sum()
        weight = np.hstack([(1 - chance) * joint[:, 1:], chance * joint])
        matter = weight > 1e-13
        self.weight = weight[matter]
        self.centre = np.hstack([centre[:, 1:], centre - shift])[matter]
        self.sd = np.hstack([sd[:, 1:], np.where(sd > 0, sd, point_sd)])[matter]
        self.w = np.broadcast_to(w, weight.shape)[matter]

    def below(self, value: float) -> float:
        return (self.weight @ special.ndtr((value - self.centre) / self.sd)
                + self.null_mass * (value > 0))

    def above(self, value: float) -> float:
        return (self.weight @ special.ndtr((self.centre - value) / self.sd)
                + self.null_mass * (value < 0))

    def quantile(self, level: float) -> float:
        if not 0 < level < 1:
            return np.copysign(np.inf, level - 0.5)
        if self.below(0) <= level <= self.below(0) + self.null_mass:
            return 0
        return np.sinh(optimize.brentq(lambda x: self.below(np.sinh(x)) - level, -40, 40,
                                       xtol=1e-7))

    def expected_loss(self) -> float:
        score = self.centre / self.sd
        return self.weight @ (self.sd * stats.norm.pdf(score) - self.centre * special.ndtr(-score))

    def prob_replicate(self, level: float) -> float:
        """The repeat has the same true se, and an estimate of it that is its own."""
        critical = stats.t.isf((1 - level) / 2, min(self.df, 1e15))
        w, mass = se_ratios(critical, self.df, points=60)
        side = -1 if self.t < 0 else 1
        passes = special.ndtr((side * self.w * self.centre - critical * w)
                              / np.hypot(1, self.w * self.sd))
        return (mass * passes).sum(axis=0) @ self.weight + self.null_mass * (1 - level) / 2
