"""Sits down at a table of either game and plays one match, shedding as many cards as it can.

python examples/live_agent.py 'http://127.0.0.1:8080/#/table/123456'
"""

import sys

from paizhuo import online


def agent(view: online.View) -> str:
    legal: list[str] = view["prompt"]["legal"]
    return max(legal, key=len)


for line in online.play(sys.argv[1], agent, name="Example agent"):
    print(line["name"], line["score"])
