"""A slow, literal twin of libfiducia, written from the formulas and not from the C.

It has no bins and no tables: every row enters every likelihood, and every integral is dense.
"""

from .analysis import analyse, sets_given

__all__ = ["analyse", "sets_given"]
