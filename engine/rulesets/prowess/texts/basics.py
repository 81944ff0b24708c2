"""Dice, time, costs and the plain attack, in our words."""

from ....kernel import Rule

RULES = {
    "Dice": (
        Rule(
            "event.row-34",
            "companion",
            "An Event is a pool of dice, named by a number. Event 34 is d12 + d14 + d18 + d20.",
        ),
        Rule(
            "event.pool",
            "ruling",
            "The page has no chart, so any other Event N gets a pool that averages N before "
            "criticals. Up to 4 it is a flat N, with no dice. Above that, k is N / 21 rounded up, "
            "and q and r are the quotient and remainder of (N - k) / 2k: throw 2k - r dice of 2q "
            "sides and r dice of 2q + 2.",
        ),
        Rule(
            "event.own-row",
            "ruling",
            "A row in the option `event_chart`, such as `43 = [12, 12, 20, 20, 20]`, replaces "
            "ours for that Event, 34 and the flat ones included. It has 1 to 100 dice.",
        ),
        Rule(
            "event.limit",
            "ruling",
            "So that no roll is endless, an Event above 9999 is rolled as Event 9999, which is "
            "954 dice. One source gives at most 10 bonus dice, and an item at most 100 damage "
            "dice.",
        ),
        Rule(
            "event.bonus-dice",
            "page",
            "Each attribute and rank that is summed into an Event brings its Bonus Dice to the "
            "pool. They have an even number of sides, from 4 to 20.",
        ),
        Rule(
            "event.critical",
            "companion",
            "A die that shows its top face is a critical. It is rolled again and added, for as "
            "long as the top face keeps coming.",
        ),
        Rule(
            "event.ones-cancel",
            "companion",
            "For every 1 in the pool, one critical loses its reroll.",
        ),
        Rule(
            "event.critical-failure",
            "companion",
            "When more than half of the dice show 1, the total is just the count of those dice.",
        ),
        Rule(
            "event.order",
            "ruling",
            "The whole pool is thrown, smallest die first. Then come Precise, the test for a "
            "critical failure, the cancelling of the smallest criticals (the earliest among "
            "equals), all the rerolls of each other critical in turn, and Destructive. A "
            "cancelled die and its 1 still count their faces, and a 1 on a reroll is only a 1. "
            "The game lets the roller choose what is cancelled; we spare the prompt.",
        ),
        Rule(
            "event.explosion-cap",
            "ruling",
            "No die is rerolled more than `explosion_cap` times, and the last reroll counts "
            "whatever it shows. The game sets no limit.",
        ),
        Rule(
            "event.given-total",
            "ruling",
            'A real table may type an Event\'s total in place of its dice, as `"=74"` or `{total = '
            "74}` among the typed dice. It runs from 0 to 9999, includes criticals and "
            "proficiencies, comes before penalties, and is not checked against the pool. An Event "
            "with no dice takes no total, and a plain die, such as the hit chart's d20, is "
            "always typed as its face.",
        ),
        Rule(
            "proficiency.points",
            "companion",
            "Every roll starts afresh with the proficiency points of each attribute and rank that "
            "it uses.",
        ),
        Rule(
            "proficiency.precise",
            "ruling",
            "Each Precise point raises a die of the first throw by 1, up to its top face. The die "
            "nearest its top is filled first (the earliest among equals), then the next, and "
            "points left over are lost. Criticals and 1s go by the raised faces.",
        ),
        Rule(
            "proficiency.destructive",
            "ruling",
            "Each Destructive point adds 1 for every critical of the first throw that was not "
            "cancelled. Other proficiencies are the referee's business.",
        ),
    ),
    "Time and costs": (
        Rule(
            "initiative",
            "ruling",
            "In joining order, each fighter rolls Event (agility + insight + prowess), once for "
            "the whole fight. A latecomer rolls on arrival, and has no AP until the next second.",
        ),
        Rule(
            "ap.refill",
            "ruling",
            "At the start of a second, a fighter's Action Points (AP) become `action_points`. "
            "Nothing is saved from the second before. The engine counts each second as a round.",
        ),
        Rule(
            "ap.next-actor",
            "ruling",
            "The next action belongs to whoever has most AP, among standing fighters who have 10 "
            "or more and have not passed. A tie goes to the higher initiative, then to whoever "
            "joined first. When nobody is due, the second ends.",
        ),
        Rule(
            "ap.pass",
            "ruling",
            "A fighter who passes takes no more turns in that second, but can still spend the AP "
            "on defences and ripostes.",
        ),
        Rule(
            "cost.techniques",
            "page",
            "A trip, a sunder and a parry cost what an attack does: the weapon's `attack_ap`, and "
            "V. A weapon block costs its `block_ap` and half V. A shield block costs the "
            "shield's `attack_ap` and V, a shield strike that AP and Vs, and a push half that AP "
            "and Vs.",
        ),
        Rule(
            "cost.pay-first",
            "ruling",
            "The cost is paid before the roll, whatever comes of it. What cannot be paid in full, "
            "or needs an item that is not in hand, is refused; paying down to exactly 0 is "
            "allowed. Halves round up. A target who can pay for no defence is not asked, and "
            "makes none. A fighter whose sheet is hidden is always asked, for a defence or a "
            "riposte in reach, so that onlookers cannot tell what it has left.",
        ),
        Rule(
            "vitality.attack-cost",
            "page",
            "V, the Vitality cost of an attack, is 30 less the three `melee_attributes` (but at "
            "least 1), plus the weapon's weight in pounds. Vs has the shield's weight instead.",
        ),
        Rule(
            "vitality.regain",
            "ruling",
            "At the start of a second, a fighter regains Vitality equal to `physique`, up to the "
            "sheet's `vitality`. Having none does no harm in itself.",
        ),
        Rule(
            "reach-and-move",
            "ruling",
            "The map is in feet, and a distance is the larger of the gaps in x and y. Moving "
            "costs 10 AP a foot, and nobody blocks the way. A technique needs a standing foe "
            "within its item's `reach`.",
        ),
        Rule(
            "exchange.broken-off",
            "ruling",
            "If either fighter yields or is taken out before the outcome, or a sunder's object is "
            "gone by then, the exchange ends with no effect and no refund. Reach is tested only "
            "when a technique is declared.",
        ),
        Rule(
            "fight.end",
            "ruling",
            "A fighter with no health left is down. Everyone else counts as standing, even if "
            "fallen. The last side standing wins, and the fight is a draw at the end of second "
            "`max_seconds`. The referee fells a fighter by applying `down`, not by setting health "
            "to 0, and lifting `down` leaves at least 1 health.",
        ),
        Rule(
            "fight.carry-over",
            "ruling",
            "Lost health goes on to the next fight as `wounds`, which must be less than `health` "
            "for the fighter to take part. Vitality, armour and dropped items are restored.",
        ),
    ),
    "Attack and damage": (
        Rule(
            "ranks.weapon",
            "page",
            "An attack, a parry or a sunder rolls an Event equal to the three `melee_attributes`, "
            "that skill's rank, the ranks in the weapon's group and in the weapon itself (its "
            "focus), and prowess.",
        ),
        Rule(
            "ranks.strength",
            "page",
            "A trip and a weapon block add up in the same way, but with strength as the first "
            "attribute. So do a shield block and a shield strike, which use the shield's group "
            "and focus.",
        ),
        Rule(
            "attack.hit",
            "page",
            "The attacker declares an aim. With A the attacker's total and D the defender's, both "
            "after penalties, a blow gets past a dodge or a parry only if A > D. Its damage "
            "Event is then A - D.",
        ),
        Rule(
            "dodge",
            "ruling",
            "A dodge rolls an Event of the three `melee_attributes`, the `dodge` rank and "
            "prowess. It costs 30 AP, and V without the weapon's weight.",
        ),
        Rule(
            "defence.choice",
            "ruling",
            "The target learns A, and then chooses one defence. `no-defence` is free, rolls "
            "nothing, and counts as a dodge with D = 0.",
        ),
        Rule(
            "hit-chart.moves",
            "page",
            "Whatever the defence, the attacker earns a move on the hit chart for each whole step "
            "by which A exceeds D. A step is D x (50 - the attacker's dexterity) // 100, and at "
            "least 1.",
        ),
        Rule(
            "hit-chart.place",
            "ruling",
            "A blow that lands rolls a plain d20, and each move takes it one number nearer the "
            "aim, but not past it. The chart is ours. Head: 1 `head`, 2 `neck`. Arms: 3-4 "
            "shoulder, 5-6 bicep, 7-8 forearm, 9-10 hand. Torso: 11 `chest`, 12 `abdomen`. Legs: "
            "13-14 thigh, 15-16 knee, 17-18 shin, 19-20 foot. In each pair the right comes first, "
            "as in 15 `right-knee` and 16 `left-knee`.",
        ),
        Rule(
            "damage.dice",
            "page",
            "Damage is the damage Event together with the item's damage dice and the attacker's "
            "`damage` bonus dice and proficiencies. Those still count at Event 0.",
        ),
        Rule(
            "damage.one-pool",
            "ruling",
            "The item's damage dice join the damage Event's pool, as bonus dice do. So they can "
            "be criticals or 1s, and a typed total includes them. They can only be added dice, "
            "with no flat number.",
        ),
        Rule(
            "damage.wound",
            "ruling",
            "From the damage take what a block absorbs, then the shield's percentage (what is "
            "left is rounded down), then the armour of the zone hit. The rest, if any, "
            "comes off health. No place is crippled.",
        ),
    ),
}
