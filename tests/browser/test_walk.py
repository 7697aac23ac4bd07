from tests.browser.walk import Walk


def test_a_random_walk_meets_no_error_stale_picture_or_lost_point(app):
    walk = Walk(app(), seed=1)
    walk.take(80)
    assert {"click", "drag", "set_up", "extreme", "undo_and_redo", "lesson"} <= set(walk.done)
