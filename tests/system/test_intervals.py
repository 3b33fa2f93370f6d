from math import inf
from statistics import fmean, pvariance

import pytest

from spadille.system.intervals import bootstrap, with_interval


@pytest.mark.parametrize(("freedom", "students_t"), [(10, 2.228), (19, 2.093), (39, 2.023), (inf, 1.96)])
def test_an_interval_is_wider_when_its_variance_comes_from_few_samples(freedom, students_t):
    assert with_interval(5, 4, freedom) == pytest.approx((5, 5 - 2 * students_t, 5 + 2 * students_t))


def test_the_bootstrap_of_a_mean_agrees_with_the_formula():
    samples = [n % 10 for n in range(100)]
    expected = with_interval(fmean(samples), pvariance(samples) / len(samples))
    assert bootstrap(samples, fmean) == pytest.approx(expected, abs=0.06)
