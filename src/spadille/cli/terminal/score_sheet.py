"""A record as a score sheet, and its hands move by move."""

from collections.abc import Iterator
from functools import partial

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from spadille.cli.console import Screen
from spadille.cli.terminal.scenes import Names, label, labels, short_name, top_trumps
from spadille.game.actions import KEEP
from spadille.game.fields import OTHER
from spadille.game.hand import DRAW_TURNS, Hand, may_bid_blind
from spadille.game.match import Match, Result, Standing
from spadille.game.record import Record
from spadille.game.tricks import tricks_of
from spadille.game.wording import bid_name, count, house_rules, outcome, title
from spadille.table.names import shown_names


def print_score_sheet(screen: Screen, record: Record, *, moves: bool = False) -> None:
    first, second = map(short_name, shown_names(record))
    match, names = record.match, (first, second)
    screen.say(f"{names[0]} against {names[1]} · {title(match.rules)}", style="bold")
    if changes := house_rules(match.rules):
        screen.say(f"House rules: {'; '.join(changes)}.")
    if moves:
        if match.rules.deck.promoted:
            screen.say(f"The top trumps are {top_trumps(match.rules.deck)}.")
        for number, hand in enumerate(match.hands, 1):
            behind = may_bid_blind(match.rules, match.standing_after(number - 1).scores)
            screen.heading(f"Hand {number}")
            screen.lines(_moves(hand, behind, names, record.timeouts.get(number, ())))
    screen.say()
    screen.lines(_table(match, names))
    screen.say()
    if record.deals:
        screen.say(f"Fair deal checked for {count(len(record.deals), 'hand')}.")
    if match.hand and not match.over:
        screen.say(f"Hand {len(match.results) + 1} stops after {count(len(match.hand.actions), 'move')}.")
    screen.say(outcome(match, names, record.own_seat), style="bold")


def _table(match: Match, names: Names) -> Iterator[Text]:
    bids = [len(str(_cells(result, seat)["bid"])) for result in match.results for seat in (0, 1)]
    columns = {"bid": max([3, *bids]), "took": 5, "points": 7, "score": 7, "bags": 5}
    # "blind nil" would not fit in 80 columns with the usual gap.
    gap = 6 if columns["bid"] == 3 else 4
    if not match.rules.bidding:
        columns = {"took": 4, "hands": 12}

    def row(first: object, cells: list[dict[str, object]], style: str = "", note: str = "") -> Text:
        sides = ["".join(f"{side.get(key, ''):>{width}}" for key, width in columns.items()) for side in cells]
        return Text(f"{first:>5}    {sides[0]}{'':{gap}}{sides[1]}  {note}".rstrip(), style)

    yield Text(f"{'':9}{set_cell_size(names[0], sum(columns.values()) + gap)}{names[1]}", "bold")
    yield row("hand", [{key: key for key in columns}] * 2, "dim")
    if match.start != Standing():
        yield row("start", [_standing(match.start, seat) for seat in (0, 1)])
    for number, result in enumerate(match.results, 1):
        conceded = result.hand.conceded
        note = "" if conceded is None else f"{names[conceded]} conceded"
        yield row(number, [_cells(result, seat) for seat in (0, 1)], note=note)


def _standing(standing: Standing, seat: int) -> dict[str, object]:
    return {"score": standing.scores[seat], "hands": standing.scores[seat], "bags": standing.bags[seat]}


def _cells(result: Result, seat: int) -> dict[str, object]:
    hand = result.hand
    cells = {
        "bid": bid_name(hand.bids[seat], hand.blind == seat),
        "took": hand.tricks[seat],
        "points": f"{result.points[seat]:+}",
    }
    return {**cells, **_standing(result.standing, seat)}


def _moves(hand: Hand, behind: int | None, names: Names, timeouts: tuple[int, ...]) -> Iterator[str]:
    def line(move: int, seat: int, what: str) -> str:
        clock = " (by the clock)" if move in timeouts else ""
        return f"{move:>4}. {set_cell_size(names[seat], width)}  {what}{clock}"

    width, deck = max(map(cell_len, names)), hand.rules.deck
    draws, name = (hand.draws(0), hand.draws(1)), partial(label, deck=deck)
    if behind is not None and hand.actions:
        blind_bid = bid_name(hand.rules.blind, blind=True)
        yield line(1, behind, f"passed up {blind_bid}" if hand.blind is None else f"bid {blind_bid}")
    for turn in range(len(hand.drawn)):
        seat = hand.first ^ turn % 2
        choice, taken, thrown = draws[seat][turn // 2]
        kept = f"kept {name(taken)}, threw away {name(thrown)}"
        refused = f"refused {name(thrown)}, took {name(taken)}"
        yield line(hand.first_draw + turn + 1, seat, kept if choice == KEEP else refused)
    for seat in (0, 1):
        if draws[seat]:
            yield f"      {names[seat]} held {labels((draw.taken for draw in draws[seat]), deck)}"
    bidders = [seat for seat in (hand.first, OTHER[hand.first]) if seat != hand.blind]
    for turn, seat in enumerate(bidders, hand.first_draw + DRAW_TURNS + 1):
        if hand.bids[seat] is not None:
            yield line(turn, seat, f"bid {bid_name(hand.bids[seat])}")
    for index, trick in enumerate(tricks_of(hand.plays, hand.first, deck)):
        move = hand.first_play + 2 * index + 1
        yield line(move, trick.leader, f"led {name(trick.lead)}")
        if trick.reply and trick.winner is not None:
            yield line(
                move + 1,
                OTHER[trick.leader],
                f"played {name(trick.reply)}: trick {index + 1} to {names[trick.winner]}",
            )
    if hand.conceded is not None:
        yield f"      {names[hand.conceded]} conceded"
