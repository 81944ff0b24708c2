"""A chat bot over a Campaign. Each line of input stands for a message, as `USER: TEXT`.

python chat_bot.py campaign.db, then `ann: fight ten-zones`, and `ann: 1` for her first choice.
"""

import sys

from affray.events import AffrayError
from affray.replays import starter_scenario
from affray.server import Campaign


def reply(campaign, games, user, text):
    if text.startswith("fight "):
        scenario = starter_scenario(text.split()[1])
        me, *others = (sheet.id for sheet in scenario.fighters)
        fight = campaign.create(scenario, bots=dict.fromkeys(others, "tactical")).id
        campaign.start(fight)
        games[user] = {"fight": fight, "me": me, "seen": 0, "choices": []}
    elif user in games and text.isdecimal() and 0 < int(text) <= len(games[user]["choices"]):
        game = games[user]
        choice = game["choices"][int(text) - 1]
        campaign.submit(game["fight"], game["me"], choice, expected_commits=game["seen"])
    else:
        yield "Say `fight ten-zones`, or the number of a choice."
        return
    while campaign.tick():  # a long run of bots' moves comes in parts
        pass
    game = games[user]
    while updates := campaign.updates(game["fight"], game["me"], game["seen"]):
        yield from (line["text"] for update in updates for line in update["story"])
        game["seen"], prompts = updates[-1]["n"], updates[-1].get("prompts")
        game["choices"] = prompts[0]["choices"] if prompts else []
    for number, choice in enumerate(game["choices"], 1):
        yield f"  {number}. " + " ".join(str(v) for key, v in choice.items() if key != "by" and v)


with Campaign(sys.argv[1]) as campaign:
    games = {}
    for message in sys.stdin:
        user, _, text = (part.strip() for part in message.partition(":"))
        try:
            print(*(f"@{user} {line}" for line in reply(campaign, games, user, text)), sep="\n")
        except AffrayError as error:
            print(f"@{user} {error}")
