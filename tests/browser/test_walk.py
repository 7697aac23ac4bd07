from tests.browser.walk import Walk


def test_a_random_walk_meets_no_error_stale_picture_or_lost_point(app):
    walk = Walk(app(), seed=37)
    walk.take(80)
    assert {"click", "drag", "set_up", "extreme", "undo_and_redo", "lesson"} <= set(walk.done)
    assert {"add_class", "weigh", "type_weight", "single_out"} <= set(walk.done)
