"""One hand as an OpenSpiel game. Importing this registers `python_spadille`. See docs/environments.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from random import Random
from typing import Any

import numpy as np

from spadille.envs.deal import Deal, actions_so_far, imagine_stock
from spadille.envs.encoding import (
    CARD_PLACES,
    NUMBERS,
    Tensor,
    action_of,
    actions_for,
    describe,
    encode,
    is_extended,
    layout_for,
    observation_size,
)
from spadille.game.cards import EVERY_CARD, STANDARD_DECK, Card
from spadille.game.errors import IllegalError, MalformedError, at
from spadille.game.fields import OTHER, Json, Pair, as_seat, by_seat, one_of, optional
from spadille.game.hand import BLIND_DEFICIT, legal_bids, may_bid_blind
from spadille.game.match import Match, Standing
from spadille.game.rules import Rules, RulesLike
from spadille.game.scoring import tally
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.installation import needs

with needs("openspiel", "The OpenSpiel game"):
    import pyspiel

__all__ = ["load_game", "state_from_view"]

_NAME = "python_spadille"
_RULE_KEYS = (
    "nil",
    "nil_bags",
    "bag_limit",
    "bag_penalty",
    "see_discard",
    "min_bid",
    "ten_for_200",
    "set_penalty",
)
"""With the form, `break_spades`, `deck` and `blind`, all the rules that bear on one hand."""
_ORDERS = {"drawn_in_order": TRICKS, "discards_in_order": TRICKS, "plays_in_order": 2 * TRICKS}
"""What perfect recall adds to an observation, with a row for each card."""
_NONE = -1
"""OpenSpiel has no null, and a parameter always has the type of its default."""
# OpenSpiel fills in a missing parameter, so one whose default follows the form needs a third value.
_BREAK_SPADES: dict[str, Json] = {"usual": {}, "yes": {"break_spades": True}, "no": {"break_spades": False}}
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def load_game(
    rules: RulesLike = "duel", *, first: int = 0, bags: Pair[int] = (0, 0), behind: int | None = None
) -> Any:
    """`pyspiel.load_game`, for rules as the rest of the library takes them."""
    with at("behind"):
        behind = optional(as_seat)(behind)
    return pyspiel.load_game(_NAME, _parameters(Match.new(rules, first=first, bags=bags), behind))


def state_from_view(view: View, seed: int | None = None) -> Any:
    """A state that looks like this view to its seat, with the hidden cards dealt at random."""
    behind = may_bid_blind(view.rules, view.scores)
    state = load_game(view.rules, first=view.first, bags=view.bags, behind=behind).new_initial_state()
    # A view does not say when the cards that were played had been drawn, and no later move depends on it.
    drawn = [*view.hand, *view.played_by(view.seat)]
    state._retrace(view, drawn, len(view.rules.deck.cards), Random(seed))
    return state


def _parameters(match: Match, behind: int | None) -> Json:
    rules = match.rules
    return {
        "rules": rules.form.lower(),
        "break_spades": "yes" if rules.break_spades else "no",
        **{key: getattr(rules, key) for key in _RULE_KEYS},
        "deck": str(rules.deck),
        "blind": _NONE if rules.blind is None else rules.blind,
        "first": match.first,
        "behind": _NONE if behind is None else behind,
        "bags_0": match.bags[0],
        "bags_1": match.bags[1],
    }


def _match(parameters: Mapping[str, Any]) -> Match:
    with at("break_spades"):
        breaking = _BREAK_SPADES[one_of(*_BREAK_SPADES)(parameters["break_spades"])]
    blind, behind = (None if parameters[key] == _NONE else parameters[key] for key in ("blind", "behind"))
    keys = {key: parameters[key] for key in (*_RULE_KEYS, "deck")}
    rules, scores = Rules.of(parameters["rules"], blind=blind, **keys, **breaking), (0, 0)
    if behind is not None:
        with at("behind"):
            scores = by_seat(as_seat(behind), -BLIND_DEFICIT, 0)
            if may_bid_blind(rules, scores) is None:
                raise IllegalError('It names the seat that may bid blind, so it needs a Duel with "blind".')
    bags = parameters["bags_0"], parameters["bags_1"]
    return Match.new(rules, first=parameters["first"], scores=scores, bags=bags)


_DEFAULTS = _parameters(Match.new(first=0), None) | {"break_spades": "usual"}
_GAME_TYPE = pyspiel.GameType(
    short_name=_NAME,
    long_name="Spadille: a hand of two-handed Spades",
    min_num_players=2,
    max_num_players=2,
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    provides_observation_string=True,
    provides_observation_tensor=True,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    parameter_specification=_DEFAULTS,
)


def _widest_margin(rules: Rules, start: Standing) -> float:
    """The most by which either seat can outscore the other in a hand that begins at this standing."""
    if not rules.bidding:
        return 1.0

    def points(seat: int, tricks: int) -> list[int]:
        bids = [(int(bid), False) for bid in legal_bids(rules)]
        if rules.blind is not None and seat == may_bid_blind(rules, start.scores):
            bids.append((rules.blind, True))
        return [tally(rules, bid, tricks, start.bags[seat], blind).points for bid, blind in bids]

    splits = [(seat, tricks) for seat in (0, 1) for tricks in range(TRICKS + 1)]
    return float(max(max(points(seat, won)) - min(points(OTHER[seat], TRICKS - won)) for seat, won in splits))


class _Observer:
    """What OpenSpiel calls an observer: one seat's knowledge of a state, as a string and as a tensor."""

    def __init__(self, rules: Rules, perfect_recall: bool) -> None:
        self._perfect_recall, self._size = perfect_recall, observation_size(rules)
        width = len(EVERY_CARD if is_extended(rules) else STANDARD_DECK.cards)
        rows = _ORDERS if perfect_recall else {}
        self.tensor = np.zeros(self._size + sum(rows.values()) * width, np.float32)
        self.dict: dict[str, Tensor] = {name: self.tensor[place] for name, place in layout_for(rules).items()}
        spare = self.tensor[self._size :].reshape(-1, width)
        for name, count in rows.items():
            self.dict[name], spare = spare[:count], spare[count:]

    def set_from(self, state: "_State", player: int) -> None:
        view = state.deal.view(player)
        self.tensor[: self._size], self.tensor[self._size :] = encode(view), 0
        if self._perfect_recall:
            for name, cards in zip(
                _ORDERS, (state.deal.drawn(player), view.discards, view.plays), strict=True
            ):
                for row, card in enumerate(cards):
                    self.dict[name][row, CARD_PLACES[card]] = 1

    def string_from(self, state: "_State", player: int) -> str:
        view = state.deal.view(player)
        lines = [describe(view)]
        if self._perfect_recall:
            lines += [_listed("Drawn", state.deal.drawn(player)), _listed("Discarded", view.discards)]
        return "\n".join(lines)


def _listed(title: str, cards: Iterable[Card]) -> str:
    return " ".join([f"{title} in order:", *cards])


class _Game(pyspiel.Game):
    def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
        parameters = {**_DEFAULTS, **(parameters or {})}
        match = _match(parameters)
        self._start = Deal(match.deal(match.rules.deck.cards))
        widest = _widest_margin(match.rules, match.start)
        info = pyspiel.GameInfo(
            num_players=2,
            num_distinct_actions=len(actions_for(match.rules)),
            # OpenSpiel takes this as a bound on the outcomes' numbers, not on how many there are.
            max_chance_outcomes=max(NUMBERS[card] for card in match.rules.deck.cards) + 1,
            max_game_length=self._start.hand.first_play + 2 * TRICKS,
            min_utility=-widest,
            max_utility=widest,
            utility_sum=0.0,
        )
        super().__init__(_GAME_TYPE, info, parameters)

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own way would drop the Python half of the object.
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._start.hand.stock)

    def make_py_observer(self, kind: Any = None, params: Mapping[str, Any] | None = None) -> _Observer | None:
        # Asked for no kind, OpenSpiel passes the parameters in its place.
        if isinstance(kind, Mapping):
            kind, params = None, kind
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise MalformedError("An observer takes no parameters.")
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None  # OpenSpiel's way to say that this kind is not supported
        return _Observer(self._start.match.rules, kind.perfect_recall)


class _State(pyspiel.State):
    def __init__(self, game: _Game, deal: Deal) -> None:
        super().__init__(game)
        self._deal = deal

    @property
    def deal(self) -> Deal:
        return self._deal

    @deal.setter
    def deal(self, stored: Deal) -> None:
        # OpenSpiel restores a state by setting its pickled attributes on a new one. Release 0.1 pickled
        # `deal`, whose rules and hand lack the later fields, so its cards and moves are made again.
        self._deal = reduce(Deal.apply, self._deal.steps(stored.dealt, stored.hand.actions), self._deal)

    def __str__(self) -> str:
        return f"Stock: {' '.join(self.deal.dealt)}\nActions: {' '.join(self.deal.hand.actions)}"

    def current_player(self) -> int:
        deal = self.deal
        return _TERMINAL if deal.over else _CHANCE if deal.needs_card else deal.hand.turn

    def is_terminal(self) -> bool:
        return self.deal.over

    def returns(self) -> list[float]:
        return [self.deal.match.results[0].margin(seat) if self.deal.over else 0.0 for seat in (0, 1)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self.deal.undealt if self.deal.needs_card else []
        return sorted([(NUMBERS[card], 1 / len(cards)) for card in cards])

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "_State":
        """A state that the player cannot tell from this one. All of them are equally likely."""
        deal = self.deal
        state: _State = self.get_game().new_initial_state()
        state._retrace(
            deal.view(player_id), deal.drawn(player_id), len(deal.dealt), Random(probability_sampler())
        )
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return sorted([NUMBERS[action] for action in self.deal.match.legal])

    def _apply_action(self, number: int) -> None:
        self._deal = self.deal.apply(action_of(number, actions_for(self.deal.match.rules)))

    def _action_to_string(self, player: int, number: int) -> str:
        action = action_of(number, actions_for(self.deal.match.rules))
        return f"deal {action}" if player == _CHANCE else action

    def _retrace(self, view: View, drawn: Sequence[Card], most_dealt: int, random: Random) -> None:
        """Go from the start to this view, step by step, because OpenSpiel keeps a history of its own."""
        stock = imagine_stock(view, drawn, random)[:most_dealt]
        for step in self.deal.steps(stock, actions_so_far(view)):
            self.apply_action(NUMBERS[step])


pyspiel.register_game(_GAME_TYPE, _Game)
