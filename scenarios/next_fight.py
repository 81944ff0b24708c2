"""A scenario for the fight after this one, with its survivors as they stand."""

from collections.abc import Collection
from itertools import count
from textwrap import indent
from typing import Any, NamedTuple

import attrs

from ..engine import Fight, Invalid, Ruleset, find_ruleset
from ..engine.internal import Survivors, entries_of, free_places, with_equipment
from ..engine.kernel import spelling
from ..events import BadInput
from ..events.printing import printable
from .files import parse_table
from .writing import to_toml, without_defaults


class NextFight(NamedTuple):
    table: dict[str, Any]  # the scenario
    dead: list[str]  # their names
    too_hurt: list[tuple[dict[str, Any], str]]  # each sheet, and why it cannot start a fight
    stand_ins: int  # how many of the last fighters are there only to make up two sides

    def as_toml(self) -> str:
        fighters = self.table["fighters"]
        own = len(fighters) - self.stand_ins
        notes = ["The survivors, as the last fight left them. Add the new foes and the new map."]
        notes += [f"{name} did not survive." for name in self.dead]
        if "revision" in self.table:
            notes.append("Take out `revision` to play the latest rules.")
        blocks = [
            _comment(*notes) + to_toml({k: v for k, v in self.table.items() if k != "fighters"})
        ]
        blocks += [to_toml({"fighters": [sheet]}) for sheet in fighters[:own]]
        for sheet, why in self.too_hurt:
            note = _comment(f"{sheet['name']} cannot fight until this is healed: {why}")
            blocks.append(note + indent(to_toml({"fighters": [sheet]}), "# "))
        for sheet in fighters[own:]:
            note = _comment("A fight needs two sides. Put your own foes in place of this one.")
            blocks.append(note + to_toml({"fighters": [sheet]}))
        return "\n".join(blocks)


def _comment(*lines: str) -> str:
    return "".join(f"# {printable(line)}\n" for line in lines)


def next_fight(fight: Fight) -> NextFight:
    """Raises `BadInput` if the fight has not ended, or has left nobody alive."""
    if not fight.over:
        raise BadInput("this fight has not ended; finish it, or have the referee `end` it")
    ruleset, old, survivors = fight.ruleset, fight.state, Survivors(fight)
    new = ruleset.empty_state(old.options, old.world)
    sheets, equipment, dead, too_hurt = [], [], [], []
    for fighter in old.fighters.values():
        if (sheet := old.carried_over(fighter)) is None:
            dead.append(fighter.name)
            continue
        equipment.append(survivors.find(fighter.id).equipment)
        at = next(free_places(new, fighter.at, fighter.id), sheet.at)
        sheet = attrs.evolve(sheet, at=at)
        try:
            new.admit(sheet.checked(old.world, old.options))
            sheets.append(without_defaults(sheet))
        except Invalid as error:
            too_hurt.append((without_defaults(sheet), "; ".join(map(str, error.faults))))
    if not sheets and not too_hurt:
        raise BadInput("nobody survived this fight")
    table: dict[str, Any] = {"rules": ruleset.id}
    if ruleset.revision != find_ruleset(ruleset.id).revision:
        table["revision"] = ruleset.revision
    table["continues"] = [fight.head]
    if options := without_defaults(old.options):
        table["options"] = options
    table |= _tables(without_defaults(old.world), with_equipment({}, equipment))
    stand_ins: list[dict[str, Any]] = []
    taken = [*old.fighters, *(fighter.side for fighter in old.fighters.values())]
    for _ in range(2 - len(new.sides)):
        foe, needs = _stand_in(ruleset, [*taken, *(sheet["id"] for sheet in stand_ins)])
        x, y = max(sheet["at"] for sheet in (*sheets, *stand_ins, *(s for s, _ in too_hurt)))
        stand_ins.append(foe | {"at": [x + 3, y]})
        table = with_equipment(table, [needs])
    return NextFight(table | {"fighters": sheets + stand_ins}, dead, too_hurt, len(stand_ins))


def _tables(world: dict[str, Any], needed: dict[str, Any]) -> dict[str, Any]:
    """The needed entries in their short form, and any single values. The map stays behind."""
    tables = {key: value for key, value in world.items() if not isinstance(value, dict | list)}
    for key, table in needed.items():
        short = entries_of(world.get(key))
        entries = {name: short.get(name, entry) for name, entry in entries_of(table).items()}
        tables[key] = entries if isinstance(table, dict) else list(entries.values())
    return tables


def _stand_in(ruleset: Ruleset, taken: Collection[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The bestiary's first foe, or else the starter's last, and the tables that it needs."""
    # Its id is new, since an audit takes fighters with one id for one character.
    names = (f"foe-{n}" for n in count(1))
    who = next(name for name in names if not spelling(name, taken))
    if ruleset.bestiary:
        return {"id": who, "like": next(iter(ruleset.bestiary)), "side": who}, {}
    starter = parse_table(ruleset.starter)
    sheet = {key: value for key, value in starter["fighters"][-1].items() if key != "name"}
    world = {key: starter[key] for key in attrs.fields_dict(ruleset.world) if key in starter}
    return sheet | {"id": who, "side": who}, {k: v for k, v in world.items() if entries_of(v)}
