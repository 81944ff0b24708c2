"""One small fight with every die known, for the tests of what a referee does with a log."""

import json

from click.testing import CliRunner

from affray.cli import main
from affray.testing import Stage

# Each has Blades at 50 + 3 x 5 = 65, three sword actions, and zones of 10 points.
SWORD = {"basic_melee": 4, "skills": {"blades": 3}, "held": "long-sword"}


def facing(ada=(), bran=(), **tables):
    """Ada wins the initiative, and stands next to Bran."""
    return Stage(
        "ten-zones",
        {"id": "ada", "name": "Ada", "side": "red", "at": [0, 0], **SWORD, **dict(ada)},
        {"id": "bran", "name": "Bran", "side": "blue", "at": [1, 0], **SWORD, **dict(bran)},
        dice=[90, 10],
        **tables,
    )


def struck(damage=(6, 3), **changes):
    """Ada hits zone 5 with a 25 and bumps it to 3. Bran's parry fails, and he leaves it there."""
    table = facing(**changes)
    table.do("ada", "attack", target="bran", dice=[25])  # commit 2
    table.do("ada", "bump", shift=-2)  # commit 3
    table.do("bran", "parry", dice=[70])  # commit 4
    table.do("bran", "bump", shift=0, dice=damage)  # commit 5
    return table


def seq_of(fight, kind):
    return next(seq for seq, event in enumerate(fight.events, 1) if event.kind == kind)


def affray(*words, status=0, **options):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def affray_json(*words):
    return json.loads(affray(*words, "--json").stdout)
