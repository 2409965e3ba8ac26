"""Rewrites the tables of special functions in this folder, at 50 digits. Needs python3-mpmath."""
from itertools import product
from pathlib import Path

import mpmath as mp

mp.mp.dps = 50


def z_with_log_tail(log_tail):
    return mp.findroot(lambda z: mp.log(mp.ncdf(-z)) / log_tail - 1, mp.sqrt(-2 * log_tail) - 0.5)


def t_to_z(t, df):
    """With t = sqrt(df) sinh(u), the density of u is proportional to cosh(u)^-df."""
    start = mp.asinh(t / mp.sqrt(df))
    width = 1 / (df * mp.tanh(start) + mp.sqrt(df))
    area = mp.quad(lambda s: (mp.cosh(start + width * s) / mp.cosh(start)) ** -df,
                   [0, 4, 32, 256, 4096])
    return z_with_log_tail(mp.log(area * width / mp.beta(df / 2, 0.5))
                           - df * mp.log(mp.cosh(start)))


def chi_square_to_z(x, df):
    if x < df:
        return -z_with_log_tail(mp.log(mp.gammainc(df / 2, 0, x / 2, regularized=True)))
    return z_with_log_tail(mp.log(mp.gammainc(df / 2, x / 2, mp.inf, regularized=True)))


def t_density(t, df, location):
    total = t * t + df
    a = location * t / mp.sqrt(total)
    integral = mp.gamma(df + 1) * mp.exp(-a * a / 4) * mp.pcfd(-df - 1, -a)
    return (df ** (df / 2) * mp.exp(-df * location ** 2 / (2 * total)) * integral
            / (mp.sqrt(mp.pi) * mp.gamma(df / 2) * 2 ** ((df - 1) / 2) * total ** ((df + 1) / 2)))


def chi_square_density(x, df, location):
    if location == 0:
        return x ** (df / 2 - 1) * mp.exp(-x / 2) / (2 ** (df / 2) * mp.gamma(df / 2))
    return (mp.exp(-(x + location ** 2) / 2) * (x / location ** 2) ** (df / 4 - 0.5)
            * mp.besseli(df / 2 - 1, location * mp.sqrt(x)) / 2)


def normal_density(z, _, location):
    return mp.npdf(z, location)


def folded(density):
    return lambda x, df, location: density(x, df, location) + density(-x, df, location)


def lines(function, *axes, prefix=""):
    for point in product(*axes):
        value = function(*map(mp.mpf, point))
        yield "{" + prefix + ", ".join(f"{x:.15g}" for x in (*point, float(value))) + "},\n"


def densities(family, density, *axes):
    return lines(lambda *point: mp.log(density(*point)), *axes, prefix=f"FID_FAMILY_{family}, ")


def write(name, columns, *parts):
    text = "".join(line for part in parts for line in part)
    Path(__file__).with_name(name).write_text(f"/* From make_values.py: {columns}. */\n{text}")


write("student.inc", "t, df, z",
      lines(t_to_z, [1e-3, 1, 2.5, 6, 300, 1e100], [0.5, 1, 4, 39.5, 40, 500, 2e4, 1e9]))
write("chi_square.inc", "statistic, df, z",
      lines(chi_square_to_z, [1e-20, 0.2, 3, 40, 2000, 1e6], [0.5, 1, 2, 7, 64]),
      lines(chi_square_to_z, [8000, 9990, 10200, 15000], [1e4]))
write("densities.inc", "family, statistic, df, location, log density",
      densities("NORMAL", normal_density, [-200, 0.3, 38], [1], [0, -20]),
      densities("FOLDED_NORMAL", folded(normal_density), [0, 1.5, 200], [1], [0, 2]),
      densities("T", t_density, [-300, -2, 4, 1e6], [0.5, 4, 150], [0, 1.5, 20]),
      densities("FOLDED_T", folded(t_density), [0.5, 300], [1, 30], [0, 3]),
      densities("CHI_SQUARE", chi_square_density, [1e-6, 8, 4e4], [0.5, 3, 64, 900], [0, 2, 20]))
