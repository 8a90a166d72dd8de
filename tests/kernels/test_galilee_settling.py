import numpy as np

from dicebox_kernels.galilee.settling import PLAIN_STEPS, settle


def slow_system():
    """It closes in by as little as a part in 500 a sweep, as a very long game does."""
    rates, values = np.linspace(0.2, 0.998, 300), np.zeros(300)

    def sweep():
        values[:] = rates * values + (1 - rates) * np.arange(300) / 300

    return values, sweep


def test_extrapolation_settles_what_plain_sweeps_would_not():
    values, sweep = slow_system()
    seen = []
    assert settle(values, sweep, 1.0, 500, lambda done, total: seen.append(done))
    assert np.abs(values - np.arange(300) / 300).max() < 1e-7
    assert seen == sorted(seen)
    assert seen[-1] == 100


def test_running_out_of_steps_is_reported():
    assert not settle(*slow_system(), 1.0, PLAIN_STEPS, lambda done, total: None)
