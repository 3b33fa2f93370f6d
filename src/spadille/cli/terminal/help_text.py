"""The rules in short, and what to type, under a match's own rules."""

from collections.abc import Iterator

from spadille.cli.terminal.cards import TRUMP_MARK, top_trumps
from spadille.cli.terminal.scenes import blind_stake
from spadille.game.cards import JOKERS, Deck, show
from spadille.game.hand import BLIND_DEFICIT, RACE
from spadille.game.rules import Rules
from spadille.game.wording import bid_name, count, listed


def help_text(rules: Rules) -> Iterator[str]:
    yield "You build a hand in 13 turns. Keep the offer, and the next card is thrown away."
    yield "Refuse it, and the next card is yours."
    yield "Then follow suit if you can. The higher card wins, and spades are trumps."
    if rules.deck.promoted:
        yield from _deck(rules.deck)
    yield from _scoring(rules) if rules.bidding else [f"The first to {RACE} books wins the hand."]
    yield ""
    for typed, meaning in _commands(rules):
        yield f"  {typed:<11}{meaning}"


def _deck(deck: Deck) -> Iterator[str]:
    yield f"The top trumps are {top_trumps(deck)}."
    deuces = "" if deck.promoted == JOKERS else f" and cards marked {TRUMP_MARK}"
    yield f"Jokers{deuces} count as spades. {listed([*map(show, deck.left_out)])} are out of the deck."


def _scoring(rules: Rules) -> Iterator[str]:
    missed = "loses as much" if rules.set_penalty else "scores 0"
    yield f"A bid that you make scores 10 a book, and one that you miss {missed}."
    if rules.ten_for_200:
        yield f"A bid of 10 or more is for 200{', won or lost' if rules.set_penalty else ''}."
    yield "Each extra book is 1 point and a sandbag."
    if rules.bags_hurt:
        yield f"Every {count(rules.bag_limit, 'sandbag')}, you lose {rules.bag_penalty}."
    if rules.blind is not None:
        yield f"A player who is {BLIND_DEFICIT} or more behind may bid blind, before the draw."


def _commands(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.bidding and rules.blind is not None:
        yield "b, p", f"bid {bid_name(rules.blind, blind=True)}, {blind_stake(rules)}; or pass"
    yield "k, r", "keep or refuse the offer"
    if rules.bidding:
        board = f"; board, the lowest bid, is {rules.min_bid}" if rules.min_bid > 1 else ""
        yield f"{rules.min_bid} to 13", f"bid that many books{board}"
        if rules.nil:
            yield "nil", f"bid to take no book, for {rules.nil} points won or lost"
    yield "qh, 10d", "play a card: rank, then suit (s, h, d, c)"
    if rules.deck.promoted:
        yield "bj, lj", "play the big joker, or the little joker"
    yield "score", "show the score sheet"
    if not rules.bidding:
        yield "concede", "give away this hand"
    yield "resign", "give away the match"
    yield "quit", "leave; the match is saved"
