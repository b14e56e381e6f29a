from benchmarks.faults.trial import run_trial


def test_killing_each_part_once_under_twenty_editors_loses_and_doubles_nothing():
    result = run_trial(kills=4, editors=20)
    assert result.faults == []
    assert len(result.recoveries) == 4
    assert result.counts["  of which got no answer at first"] > 0
