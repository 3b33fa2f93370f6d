"""A player who has done a little of everything, for the tests of downloading and deleting."""

import json
import shutil
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from spadille import Record, get_bot
from spadille.coach.puzzles.puzzle import starting_set
from spadille.site.daily.queries import add_target
from spadille.table.requests import grant
from tests.support.club import Club
from tests.support.guests import table_fields
from tests.support.visitors import Site, Visitor, todays_deal

NAME, FRIEND = "Zoë Quux", "Bo"


def invite(host, guest, form="honeymoon", **options):
    """Both sit down, and the first hand is dealt."""
    path = host.post("/tables", **table_fields(form, None, options)).headers["location"]
    guest.post(f"{path}/accept")
    return seated_at(path, host, guest)


def seated_at(path, *people):
    for number, one in enumerate(people):
        one.table_id = path.removeprefix("/t/")
        one.ask("value", hand=1, value=str(number) * 64)
    return people[0].table_id


def play(visitor, moves):
    """For whichever person is to move at the visitor's table."""
    for _ in range(moves):
        if (table := visitor.table).turn is None:
            return
        action = get_bot("book", 0)(table.match.view())
        request = {"type": "move", "position": table.position, "action": action}
        visitor.club.run(
            visitor.club.referee.submit(table.id, partial(grant, table.players[table.turn], request))
        )


def miss_a_puzzle(visitor):
    async def miss(student):
        return student.granted({"type": "give up", "at": student.at}, starting_set(), visitor.club.now)

    visitor.post("/puzzles/now", type="choose", topic="bid", at=visitor.get("/puzzles/now").json()["at"])
    visitor.club.run(visitor.club.puzzles.change(visitor.player.id, miss))


def play_the_daily_deal(visitor, hands=2):
    """The player's own record stands in for Fox's, and Owl moves for Fox, since Fox would have to compile."""
    club = visitor.club

    async def owl(_bot, view, _seed=None):
        return get_bot("book", 0)(view)

    async def no_target(*_):
        club.shared_deals._playing.clear()

    club.server.host.bots.choice, club.shared_deals._set_target = owl, no_target
    club.server.host.bots.warm_up = lambda: None
    visitor.start().play(hands=hands)
    if hands == 2:
        key = visitor.table.given.target
        club.run(club.database.run(add_target, todays_deal(club).id, key, Record(visitor.table.match)))
    return visitor.table_id


def released_host(release, tmp_path, cleanup):
    """The first player in a copy of a released database."""
    folder = Path(__file__).parents[1] / "released" / release
    club = cleanup(Club(str(shutil.copy(folder / "site.db", tmp_path))))
    host = Visitor(cleanup(Site(club)))
    host.token = json.loads((folder / "expected.json").read_text("utf-8"))["tokens"][0]
    host.player = club.run(club.players.find(host.token))
    return host


def history(site):
    """Zoë and Bo, and the ids of her tables."""
    zoe, bo = Visitor(site, NAME), Visitor(site, FRIEND)
    ids = {"as_guest": invite(bo, zoe, best_of=1)}
    play(zoe, 60)
    ids["bot_over"] = zoe.open("honeymoon", "book", best_of=1).play().table_id
    ids["bot_in_play"] = zoe.open("honeymoon", "novice").ask("concede", hand=1).table_id
    zoe.ask("value", hand=2, value="2" * 64).move().move()
    ids["daily"] = play_the_daily_deal(zoe)
    ids["friend_in_play"] = invite(zoe, bo, "duel")
    play(zoe, 3)
    zoe.post("/sets", name="Ours", form="duel", **{"duel.target": 500})
    miss_a_puzzle(zoe)
    return SimpleNamespace(zoe=zoe, bo=bo, **ids)
