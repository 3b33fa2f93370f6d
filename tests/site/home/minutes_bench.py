"""How long a match lasts, for the home page: `python -m tests.site.home.minutes_bench`.

It counts the decisions in seeded matches, and adds the table's own pauses to a person's assumed pace.
"""

from statistics import median, quantiles

from spadille import Match, Rules, get_bot
from spadille.site.home import LENGTHS

# In seconds. A person's pace is an assumption. The pauses are those of queue.js and of --bot-pause.
PERSON = {"draw": 3.0, "bid": 10.0, "play": 3.0, "summary": 8.0}
SECOND_CARD, TRICK, BOT = 1.1, 1.4, 0.7


def minutes(rules, bots, seed):
    """For a person in seat 0, who plays as the first bot would."""
    match, seconds = Match.new(rules, seed=seed), 0.0
    players = [get_bot(bot, seed) for bot in bots]
    while not match.over:
        if match.phase == "deal":
            match, seconds = match.deal(), seconds + PERSON["summary"]
            continue
        if match.turn == 0:
            seconds += PERSON[match.phase] + {"draw": SECOND_CARD, "play": TRICK}.get(match.phase, 0)
        elif match.phase != "draw":  # a bot draws while the second card is shown
            seconds += BOT
        match = match.apply(players[match.turn](match.view()))
    return seconds / 60


if __name__ == "__main__":
    for form, lengths in LENGTHS.items():
        for value, _ in lengths["minutes"]:
            rules = Rules.of(form, **{lengths["field"].partition(".")[2]: int(value)})
            for bots in (("novice", "novice"), ("book", "novice"), ("book", "book")):
                times = [minutes(rules, bots, seed) for seed in range(200)]
                low, _, high = quantiles(times)
                print(f"{form}, {value}, {bots}: median {median(times):.1f}, half in {low:.1f} to {high:.1f}")
