"""The limits on text, from both sides."""

import pytest
from tables.ten_zones import ADA, BO, Field, scenario

from affray.engine import Invalid


def test_a_referees_reason_may_have_2000_characters():
    field = Field()
    ruling = {"fighter": "bo", "at": [2, 0]}
    assert "2000" in field.refused("referee", "place", reason="x" * 2001, **ruling).reason
    field.do("referee", "place", reason="x" * 2000, **ruling)
    assert field["bo"].at == (2, 0)


def test_a_name_may_have_only_100():
    assert scenario(ADA | {"name": "x" * 100}, BO).fighters[0].name == "x" * 100
    with pytest.raises(Invalid, match="limit of 100 characters"):
        scenario(ADA | {"name": "x" * 101}, BO)
