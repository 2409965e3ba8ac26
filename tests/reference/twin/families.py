"""Each family's log density g(x; xi), and the p-values and tail areas that go with it."""

from dataclasses import dataclass

import numpy as np
from scipy import special, stats


def noncentral_t_logpdf(t: np.ndarray, df: np.ndarray, xi: float) -> np.ndarray:
    """T = (Z + xi) / S has density E[S phi(tS - xi)]; integrate over log S about the peak."""
    t, df = t[:, None], df[:, None]
    curvature = df + t * t
    peak = (t * xi + np.sqrt((t * xi) ** 2 + 4 * curvature * (df + 1))) / (2 * curvature)
    width = 1 / np.sqrt(curvature * peak ** 2 + df + 1)
    step = 0.25
    log_s = np.log(peak) + width * np.arange(-30, 10, step)
    s = np.exp(log_s)
    log_density_of_s = (np.log(2) + df / 2 * np.log(df / 2) - special.gammaln(df / 2)
                        + (df - 1) * log_s - df * s * s / 2)
    terms = stats.norm.logpdf(t * s - xi) + 2 * log_s + log_density_of_s + np.log(width * step)
    return special.logsumexp(terms, axis=1)


@dataclass
class Statistics:
    family: str
    values: np.ndarray
    df: np.ndarray
    alternative: str

    @property
    def signed(self) -> bool:
        return self.family in ("normal", "t")

    def log_density(self, xi: float) -> np.ndarray:
        if self.family == "chi-square":
            return self._law(xi).logpdf(self.values)
        if self.signed:
            return self._signed_log_density(xi)
        return np.logaddexp(self._signed_log_density(xi), self._signed_log_density(-xi))

    def p_values(self) -> np.ndarray:
        null = self._law(0)
        if self.family == "chi-square" or self.alternative == "greater":
            return null.sf(self.values)
        if self.alternative == "less":
            return null.cdf(self.values)
        return 2 * null.sf(np.abs(self.values))

    def chance_of_p_below(self, p_max: float, xi: float) -> np.ndarray:
        null, law = self._law(0), self._law(xi)
        if self.family == "chi-square" or self.alternative == "greater":
            return law.sf(null.isf(p_max))
        if self.alternative == "less":
            return law.cdf(null.ppf(p_max))
        return law.sf(null.isf(p_max / 2)) + law.cdf(null.ppf(p_max / 2))

    def _signed_log_density(self, xi: float) -> np.ndarray:
        if self.family.endswith("normal"):
            return stats.norm.logpdf(self.values - xi)
        return noncentral_t_logpdf(self.values, self.df, xi)

    def _law(self, xi: float) -> stats.rv_continuous:
        if self.family.endswith("normal"):
            return stats.norm(xi)
        if self.family == "chi-square":
            return stats.ncx2(self.df, xi * xi) if xi else stats.chi2(self.df)
        return stats.nct(self.df, xi) if xi else stats.t(self.df)
