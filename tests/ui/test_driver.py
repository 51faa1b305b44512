from tests.ui.driver import Driver


def test_random_use_raises_nothing(launch, tmp_path):
    """`python -m tests.benchmarks.endurance` is the long run."""
    with Driver(launch().app, tmp_path, seed=0) as driver:
        for _action in range(250):
            driver.act()
    assert not driver.faults, driver.faults[0]
    assert len(driver.tabs_seen) == 3
