"""The games as a PettingZoo AEC environment. Needs the extra `paizhuo[pettingzoo]`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from paizhuo import _arguments as check
from paizhuo.step import Step
from paizhuo.vector import VectorEnv

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    error.add_note("Install paizhuo with its extra: pip install '.[pettingzoo]' in the checkout.")
    raise

Observation: TypeAlias = dict[str, NDArray[np.int8]]


def env(
    name: str = "doudizhu",
    *,
    seed: int | None = None,
    seats: int | None = None,
    rules: check.Rules | None = None,
) -> AECEnv[str, Observation, int]:
    """An episode is one hand, and the rewards are its scores. The arguments are VectorEnv's."""
    return OrderEnforcingWrapper(CardEnv(VectorEnv(name, seed=seed, seats=seats, rules=rules)))


class CardEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]  # PettingZoo is untyped
    """One game of a VectorEnv. An agent that is not to move observes what it last did."""

    def __init__(self, vector: VectorEnv) -> None:
        super().__init__()
        self.vector = vector
        self.metadata = {"name": f"paizhuo_{vector.name}_v0", "render_modes": []}
        self.render_mode = None
        self.possible_agents = [f"player_{seat}" for seat in range(vector.seats)]
        self.action_spaces = {
            agent: spaces.Discrete(vector.num_actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-128, 127, (vector.observation_size,), np.int8),
                action_mask=spaces.Box(0, 1, (vector.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._step: Step | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # After a finished hand the next is already dealt, and who banks follows on from it.
        if seed is not None or self._step is None or not self._step.done[0]:
            self._step = self.vector.reset(seed)
        self._step.done[0] = False
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._seen = dict.fromkeys(self.agents, np.zeros(self.vector.observation_size, np.int8))
        self._begin_turn(self._step)

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self.vector.num_actions, np.int8)
        if self._step and not self._step.done[0] and agent == self.agent_selection:
            mask[self._step.legal] = 1
        return {"observation": self._seen[agent].copy(), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} must act: the hand is not over")
        self._step = self.vector.step([action])
        if self._step.done[0]:
            self.rewards = dict(zip(self.agents, self._step.rewards[0].tolist(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._begin_turn(self._step)

    def _begin_turn(self, step: Step) -> None:
        self.agent_selection = self.possible_agents[step.seats[0]]
        self._seen[self.agent_selection] = step.observations[0]
