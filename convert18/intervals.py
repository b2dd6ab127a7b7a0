"""95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)
_FIRST_T_VALUES = (12.706, 4.303, 3.182, 2.776)


def of_share(hits: float, count: int) -> Interval:
    """Wilson's, which holds near 0 and 1 too."""
    middle = (hits + _Z**2 / 2) / (count + _Z**2)
    margin = _Z * sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    return max(middle - margin, 0.0), min(middle + margin, 1.0)


def of_mean(total: float, squares: float, count: int) -> Interval | None:
    """Student's, from the sums of the values and of their squares. One value has none."""
    if count < 2:
        return None
    margin = _student(count - 1) * sqrt(max(squares - total**2 / count, 0) / (count - 1) / count)
    return total / count - margin, total / count + margin


def of_paired_shares(net: float, disagreements: float, count: int) -> Interval:
    """Agresti and Min's, for a difference between two shares of the same cases: half a case is added of each kind."""
    count += 2
    margin = _Z * sqrt(disagreements + 1 - net**2 / count) / count
    return max(net / count - margin, -1.0), min(net / count + margin, 1.0)


def _student(freedom: int) -> float:
    """Beyond the table, the Cornish-Fisher series is right to 0.2%."""
    if freedom <= len(_FIRST_T_VALUES):
        return _FIRST_T_VALUES[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
