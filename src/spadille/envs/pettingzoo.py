"""The game as a PettingZoo AEC environment. See docs/environments.md."""

from collections.abc import Mapping
from operator import attrgetter
from random import Random
from typing import Any, ClassVar, Literal

import numpy as np

from spadille.bots.bot import Bot
from spadille.bots.roster import bot_name, get_bot
from spadille.envs.encoding import (
    LAYOUT,
    MOST_TARGETS,
    action_mask,
    action_of,
    actions_for,
    describe,
    encode,
    from_numpy,
    observation_size,
)
from spadille.game.errors import MalformedError, at
from spadille.game.fields import as_object, as_seat, as_whole, one_of, optional
from spadille.game.match import Match
from spadille.game.rules import Rules, RulesLike
from spadille.game.wording import outcome
from spadille.system.installation import needs

with needs("pettingzoo", "The PettingZoo environment"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_AGENTS = ("player_0", "player_1")
_RENDER_MODES = ("ansi", "human")
_START_OPTIONS = ("first", "scores", "bags")


def env(
    rules: RulesLike = "duel",
    *,
    episode: Literal["match", "hand"] = "match",
    bots: Mapping[int, str | Bot] | None = None,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """An AEC environment. `bots` gives a seat to a bot, as in `{1: "book"}`, and leaves one agent."""
    with at("episode"):
        one_hand = one_of("match", "hand")(episode) == "hand"
    with at("render_mode"):
        mode = optional(one_of(*_RENDER_MODES))(render_mode)
    with at("bots"):
        seated = {
            as_seat(seat): bot if callable(bot) else bot_name(bot)
            for seat, bot in as_object({} if bots is None else bots).items()
        }
        if len(seated) == len(_AGENTS):
            raise MalformedError("Leave a seat for an agent.")
    return _InOrder(_Environment(Rules.of(rules), one_hand, seated, mode))


class _InOrder(OrderEnforcingWrapper):
    """What every step asks for is passed on directly, since the wrapper looks it up slowly.

    Before a reset these raise as usual.
    """

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if hasattr(self.env, "match") else super().last(observe)


class _Environment(AECEnv):
    metadata: ClassVar = {
        "name": "spadille_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }
    match: Match
    """The whole truth, for records and debugging."""

    def __init__(
        self, rules: Rules, one_hand: bool, seated: Mapping[int, str | Bot], render_mode: str | None
    ) -> None:
        super().__init__()
        self.render_mode = render_mode
        self.possible_agents = [agent for seat, agent in enumerate(_AGENTS) if seat not in seated]
        self.observation_spaces = {agent: _observation_space(rules) for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(len(actions_for(rules))) for agent in self.possible_agents
        }
        self._rules, self._one_hand, self._seated = rules, one_hand, seated
        self._seeds, self._actions = Random(), actions_for(rules)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed fixes this episode and the unseeded ones that follow it."""
        if seed is not None:
            with at("seed"):
                self._seeds = Random(as_whole(from_numpy(seed)))
        # PettingZoo expects unknown options to be ignored.
        start = {key: value for key, value in (options or {}).items() if key in _START_OPTIONS}
        # 48 bits survive any JSON reader.
        self.match = Match.new(self._rules, seed=self._seeds.getrandbits(48), **start)
        self._bot_seed = self._seeds.getrandbits(64)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on(self.match)

    def step(self, action: object) -> None:
        """An illegal or malformed action raises, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        with at(self.agent_selection):
            match = self.match.apply(action_of(action, self._actions))
        self._go_on(match)

    def observe(self, agent: str) -> dict[str, Any]:
        known = agent if agent in self.possible_agents else one_of(*self.possible_agents)(agent)
        view = self.match.view(_AGENTS.index(known))
        return {"observation": encode(view), "action_mask": action_mask(view)}

    def render(self) -> str | None:
        """What the agent to move may know, and the result once there is one."""
        if self.render_mode is None:
            logger.warn('To render, make the environment with render_mode="ansi" or "human".')
            return None
        match = self.match
        lines = [describe(match.view(_AGENTS.index(self.agent_selection)))]
        if self._ended(match):
            lines.append("Points: {} / {}".format(*match.results[-1].points))
        if match.over:
            lines.append(outcome(match, ("Seat 0", "Seat 1")))
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open, but PettingZoo wants this of any environment that renders."""

    def _ended(self, match: Match) -> bool:
        return bool(match.results) if self._one_hand else match.over

    def _go_on(self, match: Match) -> None:
        """Deal, and let a bot move, until an agent must act or the episode ends."""
        while not self._ended(match):
            if (seat := match.turn) is None:
                match = match.deal()
            elif (bot := self._seated.get(seat)) is not None:
                # A built-in bot is kept by name, so that the environment can be pickled.
                choose = get_bot(bot, self._bot_seed) if isinstance(bot, str) else bot
                with at(f"the bot in seat {seat}"):
                    match = match.apply(choose(match.view()))
            else:
                self.agent_selection = _AGENTS[seat]
                break
        else:
            self.rewards = {agent: self._reward(match, _AGENTS.index(agent)) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.match = match
        if self.render_mode == "human":
            self.render()

    def _reward(self, match: Match, seat: int) -> float:
        if self._one_hand:
            return match.results[0].margin(seat)
        return 1.0 if match.winner == seat else -1.0


def _observation_space(rules: Rules) -> spaces.Dict:
    size = observation_size(rules)
    low, high = np.zeros(size, np.float32), np.ones(size, np.float32)
    low[LAYOUT["scores"]], high[LAYOUT["scores"]] = -MOST_TARGETS, MOST_TARGETS
    mask = spaces.Box(0, 1, (len(actions_for(rules)),), np.int8)
    return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})
