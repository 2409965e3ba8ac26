"""Counts and means to an estimate, its se and its z, one row at a time, as docs/input.md says."""

from math import copysign, exp, log, sqrt

from scipy import special, stats


def _from_root(estimate, gain, usual_variance):
    """`gain` is the log of the likelihood ratio."""
    z = copysign(sqrt(max(2 * gain, 0)), estimate)
    se = sqrt(usual_variance) if abs(z) < 1e-3 else estimate / z
    return estimate, se, estimate / se


def two_counts(x, n, control_x, control_n, effect):
    pooled = (x + control_x) / (n + control_n)
    gain = sum(stats.binom.logpmf(k, size, k / size) - stats.binom.logpmf(k, size, pooled)
               for k, size in ((x, n), (control_x, control_n)))
    cells = [(k + size / (n + control_n), size - k + size / (n + control_n), size)
             for k, size in ((x, n), (control_x, control_n))]
    (a, b, _), (c, d, _) = cells
    if effect == "ratio":
        return _from_root(log(a / n) - log(c / control_n), gain,
                          1 / a - 1 / (a + b) + 1 / c - 1 / (c + d))
    if effect == "odds-ratio":
        return _from_root(log(a * d / (b * c)), gain, 1 / a + 1 / b + 1 / c + 1 / d)
    return _from_root(x / n - control_x / control_n, gain,
                      sum(yes * no / (yes + no) ** 2 / size for yes, no, size in cells))


def observed(count, expected, null=0.0):
    mean = expected * exp(null)
    added = min(0.5, mean)
    gain = stats.poisson.logpmf(count, count) - stats.poisson.logpmf(count, mean)
    estimate, se, z = _from_root(log((count + added) / (mean + added)), gain, 1 / (count + added))
    return null + estimate, se, z


def rate(x, n, null_rate):
    """The estimate and its se are of the log odds."""
    gain = stats.binom.logpmf(x, n, x / n) - stats.binom.logpmf(x, n, null_rate)
    (yes, null_yes), (no, null_no) = [(k + min(0.5, mean), mean + min(0.5, mean)) for k, mean in
                                      ((x, n * null_rate), (n - x, n * (1 - null_rate)))]
    estimate, se, z = _from_root(log(yes / no) - log(null_yes / null_no), gain, 1 / yes + 1 / no)
    return special.logit(null_rate) + estimate, se, z


def two_means(mean, sd, n, control_mean, control_sd, control_n, effect):
    if effect == "ratio":
        estimate = log(mean / control_mean)
        sd, control_sd = sd / mean, control_sd / control_mean
    else:
        estimate = mean - control_mean
    welch = stats.ttest_ind_from_stats(estimate, sd, n, 0, control_sd, control_n, equal_var=False)
    z = copysign(stats.norm.isf(welch.pvalue / 2), estimate)
    return estimate, estimate / welch.statistic, z
