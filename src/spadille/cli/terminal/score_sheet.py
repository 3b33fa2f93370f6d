"""A record as a score sheet, and its hands move by move."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from spadille.cli.console import Screen
from spadille.cli.terminal.scenes import Names, short_name
from spadille.game.actions import KEEP
from spadille.game.cards import show
from spadille.game.hand import DRAW_TURNS, Hand
from spadille.game.match import Match, Result, Standing
from spadille.game.record import Record
from spadille.game.tricks import tricks_of
from spadille.game.wording import bid_name, count, house_rules, outcome, title


def print_score_sheet(screen: Screen, record: Record, *, moves: bool = False) -> None:
    match, names = record.match, (short_name(record.players[0]), short_name(record.players[1]))
    screen.say(f"{names[0]} against {names[1]} · {title(match.rules)}", style="bold")
    if changes := house_rules(match.rules):
        screen.say(f"House rules: {'; '.join(changes)}.")
    if moves:
        for number, hand in enumerate(match.hands, 1):
            screen.heading(f"Hand {number}")
            screen.lines(_moves(hand, names, record.timeouts.get(number, ())))
    screen.say()
    screen.lines(_table(match, names))
    screen.say()
    if record.deals:
        screen.say(f"Fair deal checked for {count(len(record.deals), 'hand')}.")
    if match.hand and not match.over:
        screen.say(f"Hand {len(match.results) + 1} stops after {count(len(match.hand.actions), 'move')}.")
    screen.say(outcome(match, names, record.own_seat), style="bold")


def _table(match: Match, names: Names) -> Iterator[Text]:
    columns = {"bid": 3, "took": 5, "points": 7, "score": 7, "bags": 5}
    if not match.rules.bidding:
        columns = {"took": 4, "hands": 12}

    def row(label: object, cells: list[dict[str, object]], style: str = "", note: str = "") -> Text:
        sides = ["".join(f"{side.get(key, ''):>{width}}" for key, width in columns.items()) for side in cells]
        return Text(f"{label:>5}    {sides[0]}      {sides[1]}  {note}".rstrip(), style)

    yield Text(f"{'':9}{set_cell_size(names[0], sum(columns.values()) + 6)}{names[1]}", "bold")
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
        "bid": bid_name(hand.bids[seat]),
        "took": hand.tricks[seat],
        "points": f"{result.points[seat]:+}",
    }
    return {**cells, **_standing(result.standing, seat)}


def _moves(hand: Hand, names: Names, timeouts: tuple[int, ...]) -> Iterator[str]:
    def line(move: int, seat: int, what: str) -> str:
        clock = " (by the clock)" if move in timeouts else ""
        return f"{move:>4}. {set_cell_size(names[seat], width)}  {what}{clock}"

    width, deck = max(map(cell_len, names)), hand.rules.deck
    draws = hand.draws(0), hand.draws(1)
    for turn in range(min(DRAW_TURNS, len(hand.actions))):
        seat = hand.first ^ turn % 2
        choice, taken, thrown = draws[seat][turn // 2]
        kept = f"kept {show(taken)}, threw away {show(thrown)}"
        yield line(turn + 1, seat, kept if choice == KEEP else f"refused {show(thrown)}, took {show(taken)}")
    for seat in (0, 1):
        if draws[seat]:
            yield f"      {names[seat]} held {deck.show_all(draw.taken for draw in draws[seat])}"
    for turn, seat in enumerate((hand.first, 1 - hand.first), DRAW_TURNS + 1):
        if hand.bids[seat] is not None:
            yield line(turn, seat, f"bid {bid_name(hand.bids[seat])}")
    for index, trick in enumerate(tricks_of(hand.plays, hand.first, deck)):
        move = hand.first_play + 2 * index + 1
        yield line(move, trick.leader, f"led {show(trick.lead)}")
        if trick.reply and trick.winner is not None:
            yield line(
                move + 1,
                1 - trick.leader,
                f"played {show(trick.reply)}: trick {index + 1} to {names[trick.winner]}",
            )
    if hand.conceded is not None:
        yield f"      {names[hand.conceded]} conceded"
