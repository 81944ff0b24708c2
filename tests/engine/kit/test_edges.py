"""Routes that cannot arrive."""

from affray.engine.kit.grid import distance, neighbours, route

GOAL = (0, 0)
RING = set(neighbours(GOAL))


def test_a_route_that_can_get_no_nearer_is_empty():
    assert route((2, 0), GOAL, 1, 6, RING | {GOAL}) == ()


def test_a_route_that_cannot_arrive_stops_as_soon_as_it_is_nearest():
    path = route((5, 0), GOAL, 1, 20, RING | {GOAL})
    assert [distance(square, GOAL) for square in path] == [4, 3, 2]
