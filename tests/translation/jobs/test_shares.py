from hypothesis import given
from hypothesis import strategies as st

from translation.jobs.shares import share_out


@given(st.integers(0, 5000), st.integers(1, 128))
def test_shares_hold_everything_once_and_the_workers_end_together(count, workers):
    shares = list(share_out(range(count), workers))
    assert [item for share in shares for item in share] == list(range(count))
    loads = [0] * workers
    for share in shares:
        loads[loads.index(min(loads))] += len(share)
    assert max(loads) - min(loads) <= 1
