"""PettingZoo's own tests, and the rewards."""

import pytest
from pettingzoo.test import api_test, seed_test

from paizhuo import Game
from paizhuo.pettingzoo import CardEnv, env


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against masks in a dict
@pytest.mark.parametrize("name", ["doudizhu", "niuniu"])
def test_api_and_seeds(name: str) -> None:
    api_test(env(name, seed=0), num_cycles=100)
    seed_test(lambda: env(name), num_cycles=100)


def test_each_agent_ends_with_its_score_and_the_next_hand_is_new() -> None:
    table = env(seed=4, rules={"bidding": "random"})
    cards = table.unwrapped
    assert isinstance(cards, CardEnv)
    seeds = set()
    for _ in range(3):
        table.reset()
        seeds.add(seed := int(cards.vector.deals()[0]))
        game, rewards = Game(seed=seed, rules={"bidding": "random"}), {}
        for agent in table.agent_iter():
            _, rewards[agent], ended, _, _ = table.last()
            if ended:
                assert not table.observe(agent)["action_mask"].any()
                table.step(None)
            else:
                table.step(cards.vector.action_id(move := game.advise("easy")))
                game.play(move)
        assert game.over and [rewards[f"player_{seat}"] for seat in range(3)] == game.scores
    assert len(seeds) == 3
