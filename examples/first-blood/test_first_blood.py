from affray.testing import Stage
from affray.testing.machine import check_ruleset


def test_the_shared_properties_hold():
    check_ruleset("first-blood")


def test_a_retreat_turns_a_24_into_a_miss():
    ada = {"id": "ada", "side": "red", "at": [0, 0], "skill": 4}
    table = Stage("first-blood", ada, {"id": "bo", "side": "blue", "at": [1, 0]})
    table.do("ada", "lunge", target="bo")
    table.do("bo", "retreat", dice=[20])
    assert table["bo"].out is None
