"""Plays a match at a live table with a function that chooses the moves."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from paizhuo.online.refusal import Refusal
from paizhuo.online.table import Table, View

Agent = Callable[[View], str]

# The table moved on while we thought or were away; its next view says what to do.
_OVERTAKEN = ("stale_turn", "not_your_turn", "not_seated", "in_hand")


def play(
    link: str,
    agent: Agent,
    name: str = "Agent",
    *,
    password: str | None = None,
    player_file: str | Path | None = None,
) -> list[View]:
    """Sits down, plays until a match ends, and returns its standings.

    `agent` gets the seat's Game view and returns a move, such as one of view["prompt"]["legal"].
    Raises Refusal when the table turns the agent away, or refuses its move as illegal.
    """
    table = Table(link, name, password=password, player_file=player_file)
    return asyncio.run(play_async(table, agent))


async def play_async(table: Table, agent: Agent) -> list[View]:
    """The same, for a program that has an event loop. It runs `table` itself."""
    changed = asyncio.Event()
    connection = asyncio.create_task(table.run(lambda name, payload: changed.set()))
    match = asyncio.create_task(_play_match(table, agent, changed))
    try:
        await asyncio.wait([connection, match], return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
        return match.result()
    finally:
        connection.cancel()
        match.cancel()
        await asyncio.gather(connection, match, return_exceptions=True)


async def _play_match(table: Table, agent: Agent, changed: asyncio.Event) -> list[View]:
    await changed.wait()
    assert table.view
    earlier_match = table.view["matchId"] if table.view["state"] == "waiting" else None
    has_sat, answered = False, None
    while True:
        changed.clear()
        view, game = table.view, table.game
        seat = None if view["you"] is None else view["seats"][view["you"]]
        if has_sat and view["state"] == "waiting" and view["matchId"] != earlier_match:
            return list(view["standings"])
        if has_sat and seat is None:
            raise Refusal("unseated", "the agent's seat was taken away")
        has_sat = seat is not None
        try:
            if seat is None:
                await table.call("Sit")
            elif view["state"] == "waiting" and not seat["ready"]:
                await table.call("Ready", True)
            elif seat["autoPlay"] and not seat["leaving"]:
                await table.call("AutoPlay", False)
            elif game and game["prompt"] and (game["id"], game["prompt"]["turn"]) != answered:
                answered = (game["id"], game["prompt"]["turn"])
                # In a thread, so that a slow agent misses no ping and holds up no shuffle.
                await table.act(answered[1], await asyncio.to_thread(_ask, agent, game))
        except ConnectionError:
            pass  # the next connection brings fresh views
        except Refusal as refusal:
            if refusal.is_passing:
                await asyncio.sleep(1)
                continue
            if refusal.code not in _OVERTAKEN:
                raise
        await changed.wait()


def _ask(agent: Agent, view: View) -> str:
    try:
        move: object = agent(view)
    except ConnectionError as error:  # which would pass for a drop of our own connection
        raise RuntimeError(f"the agent failed: {error}") from error
    if not isinstance(move, str):
        raise TypeError(f'an agent returns a move as text, such as "pass", not {move!r}')
    return move
