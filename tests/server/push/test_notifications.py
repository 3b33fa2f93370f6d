"""The notifier, against a push service of our own on loopback."""

import asyncio
import re
from contextlib import closing, suppress
from email.utils import formatdate

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select

from spadille import MalformedError, Rules
from spadille.server.push import outbox
from spadille.server.push.endpoints import KNOWN_SERVICES, origin_of, parse_services
from spadille.server.push.notifier import LOOK_AGAIN, RETRIES, Notifier, PushSettings
from spadille.server.push.protocol import LONGEST_WAIT, seconds_to_wait
from spadille.server.push.subscriptions import MAX_BROWSERS, Subscription
from spadille.site.frame.storage import schema
from spadille.site.table.rooms import Viewer
from spadille.site.table.store import ALERT_DELAY
from spadille.table.opening import Plan
from spadille.table.settings import DAY, Settings
from spadille.table.unhurried import position_for
from tests.support.club import Club
from tests.support.push_service import PushService


class Phones:
    """Two friends at a table, who have both turned notifications on."""

    def __init__(self, club, service):
        self.club, self.service, self._notifiers = club, service, []
        self.notifier = self.start(club)

    def start(self, club):
        self._notifiers.append(
            (club, Notifier(club.database, club.referee, PushSettings([self.service.host])))
        )
        return self._notifiers[-1][1]

    def close(self):
        for club, notifier in self._notifiers:
            club.run(notifier.close())

    def sit_down(self, clock=None, **settings):
        club = self.club
        club.people = [club.player(), club.player()]
        self.devices = [self.subscribe(seat) for seat in (0, 1)]
        club._begin(Settings(Rules.of("duel"), clock, **settings), None)

    def past_the_draw(self, **settings):
        self.sit_down(**settings)
        self.club.move(26)
        return self.club.table.turn

    def subscribe(self, seat):
        device = self.service.device()
        subscription = Subscription(device.endpoint, **device.keys)
        self.club.run(self.notifier.check(subscription))
        self.club.run(self.notifier.subscribe(self.club.people[seat].id, subscription))
        return device

    def after(self, seconds=ALERT_DELAY):
        self.club.now += seconds
        self.club.run(self.notifier.settle())
        return self.service.take()

    def told(self, seconds=ALERT_DELAY):
        return sorted(self.devices.index(sent.to) for sent in self.after(seconds))

    def rows(self, table):
        count = select(func.count()).select_from(table)
        return self.club.run(self.club.database.run(lambda connection: connection.scalar(count)))


@pytest.fixture
def service(tmp_path, monkeypatch):
    with closing(PushService(tmp_path)) as running:
        for name, value in running.environment.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture
def phones(club, service, cleanup):
    return cleanup(Phones(club, service))


@pytest.fixture
def quick_phones(quick_club, service, cleanup):
    return cleanup(Phones(quick_club, service))


def test_each_turn_of_a_hand_is_told_once_and_names_no_card(quick_phones):
    phones, club = quick_phones, quick_phones.club
    phones.past_the_draw()
    last = None
    for _ in range(2 + 24):  # the bids, and all but the last trick
        turn, messages = club.table.turn, phones.after()
        # Whoever takes a trick with the second card leads to the next, in the same turn.
        assert [sent.to for sent in messages] == ([] if turn == last else [phones.devices[turn]])
        for sent in messages:
            assert re.fullmatch(r"Your turn against \w+ \w+", sent.title)
            assert (sent.body, sent.path) == ("Duel to 300 · Hand 1 · 0 : 0", f"/t/{club.id}")
            assert club.id not in str(sent.headers)
            assert sent.key == club.run(phones.notifier.keys()).for_browsers
        assert not phones.after(600)
        last = turn
        club.move()
    assert not phones.after()


def test_a_draw_in_one_sitting_is_one_turn_for_each(phones):
    club = phones.club
    phones.sit_down()
    first = club.table.turn
    assert phones.told() == [0, 1]
    for seat in (first, 1 - first):
        for _ in range(13):
            assert not phones.after()
            club.ask(seat, "move", position=position_for(club.table, seat), action="keep")
    assert phones.told() == [club.table.turn]


def test_a_player_is_told_only_once_their_page_is_out_of_view(quick_phones):
    phones, club = quick_phones, quick_phones.club
    turn = phones.past_the_draw()
    page = Viewer(club.people[turn].id, lambda *_: None)
    visit = club.referee.subscribe(club.id, page)
    club.run(visit.__aenter__())
    assert phones.told() == phones.told(LOOK_AGAIN) == []
    page.hidden = True
    assert phones.told(LOOK_AGAIN) == [turn]

    page.hidden = False
    club.move(2)
    assert phones.told() == []
    club.move()
    page.hidden = True
    assert phones.told(LOOK_AGAIN) == [1 - turn]  # the turn that was seen and played is never told
    club.run(visit.__aexit__(None, None, None))


def test_a_challenge_is_told_unless_it_is_withdrawn_first(phones):
    club = phones.club
    phones.sit_down()
    club.ask(0, "resign")
    assert phones.told() == [1]
    withdrawn = club.run(club.lobby.rematch(club.id, club.people[0]))
    club.run(club.lobby.cancel(withdrawn, club.people[0].id))
    assert not phones.after()
    offered = club.run(club.lobby.rematch(club.id, club.people[0]))
    [sent] = phones.after()
    assert (sent.to, sent.path) == (phones.devices[1], f"/t/{offered}")
    assert sent.title == f"{club.people[0].public_name} challenges you"
    assert not phones.after(DAY)


def test_a_deadline_in_days_is_told_before_the_forfeit(quick_phones):
    phones, club = quick_phones, quick_phones.club
    turn = phones.past_the_draw(days=1)
    assert phones.told() == [turn]
    club.now += DAY / 2 - 1
    club.run(club.heartbeat.beat(club.now))
    club.wait(1)
    [sent] = phones.after()
    assert (sent.to, sent.body) == (phones.devices[turn], "Move soon, or you lose the match.")
    assert sent.headers["Urgency"] == "high"
    assert DAY / 2 - 60 < int(sent.headers["TTL"]) <= DAY / 2
    assert not phones.after(50)
    club.now += DAY
    club.run(club.heartbeat.beat(club.now))
    club.wait(1)
    results = {phones.devices.index(sent.to): f"{sent.title}. {sent.body}" for sent in phones.after()}
    assert re.fullmatch(r"You lost to \w+ \w+. Duel to 300 · You ran out of time", results[turn])
    assert re.fullmatch(r"You beat \w+ \w+. Duel to 300 · They ran out of time", results[1 - turn])
    assert not phones.after(DAY)
    assert phones.rows(schema.outbox) == 0


def test_both_are_told_of_a_match_that_is_called_off_before_it_began(quick_phones):
    phones, club = quick_phones, quick_phones.club
    phones.sit_down(days=1)
    phones.after()
    for _ in range(2):  # the reminder comes first
        club.now += DAY
        club.run(club.heartbeat.beat(club.now))
        club.wait(1)
        told = phones.after()
        if club.table.called_off:
            break
    assert [sent.body for sent in told] == ["Duel to 300 · No result"] * 2
    assert all(re.fullmatch(r"Your match with \w+ \w+ was called off", sent.title) for sent in told)
    assert not phones.after(DAY)


def test_a_result_that_was_seen_at_the_table_is_never_told(quick_phones):
    phones, club = quick_phones, quick_phones.club
    phones.sit_down()
    club.arrive(1)
    club.ask(0, "resign")
    assert not phones.after()
    club.leave(1)
    assert not phones.after(LOOK_AGAIN)
    assert phones.rows(schema.outbox) == 0


def test_a_player_who_walks_out_on_a_clock_in_seconds_is_called_back_once(quick_phones):
    phones, club = quick_phones, quick_phones.club
    phones.sit_down(clock=15)
    club.move(2)
    club.leave(1)
    [sent] = phones.after()
    assert (sent.to, sent.body) == (phones.devices[1], "Come back now, or they may claim the match.")
    club.move(2 - club.table.turn)
    assert not phones.after()


def test_what_is_unsent_survives_a_restart_and_what_is_sent_is_not_sent_again(phones):
    club, turn = phones.club, phones.past_the_draw()
    keys = club.run(phones.notifier.keys())
    # One server dies before it sends, and the next with the message claimed.
    club.now += ALERT_DELAY
    club.run(club.database.run(outbox.fill, club.table, club.now))
    assert club.run(club.database.run(outbox.claim_due, club.now, 9))
    for told in ([turn], []):
        club.restart()
        phones.notifier = phones.start(club)
        assert phones.told(outbox.LEASE) == told
    assert club.run(phones.notifier.keys()) == keys


def test_two_workers_send_each_message_once(postgres, service, cleanup):
    phones, other = cleanup(Phones(cleanup(Club(postgres)), service)), cleanup(Club(postgres))
    club, turn = phones.club, phones.past_the_draw()
    second = Notifier(other.database, other.referee, PushSettings([service.host]))
    for _ in range(3):
        phones.subscribe(0), phones.subscribe(1)

    async def together():
        await asyncio.gather(phones.notifier.settle(), second.settle(), second.settle())

    for _ in range(3):
        club.now = other.now = club.now + outbox.LEASE
        club.run(together())
        messages = service.take()
        assert len(messages) == len({sent.to for sent in messages}) == 4
        assert len({sent.key for sent in messages}) == 1
        assert phones.devices[turn] in [sent.to for sent in messages]
        club.move()
        turn = 1 - turn
    club.run(second.close())


def test_a_move_does_not_wait_for_a_service_that_is_silent(quick_phones):
    phones, club = quick_phones, quick_phones.club
    phones.past_the_draw()
    phones.service.may_answer.clear()
    club.now += ALERT_DELAY
    club.run(phones.notifier.sweep())
    club.run(asyncio.to_thread(phones.service.next))
    position = club.table.position
    club.move()
    assert club.table.position == position + 1
    phones.service.may_answer.set()
    assert phones.told() == [club.table.turn]


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (413, True), (307, True)])
def test_a_refusal_is_not_tried_again_and_a_subscription_that_is_gone_is_forgotten(
    quick_phones, status, kept
):
    phones, turn = quick_phones, quick_phones.past_the_draw()
    phones.service.answers = [(status, {"Location": phones.devices[1 - turn].endpoint})]
    assert (phones.told(), phones.told(DAY)) == ([turn], [])
    phones.club.move(2)
    assert phones.told() == [turn] * kept
    assert phones.rows(schema.subscriptions) == 1 + kept


@pytest.mark.parametrize("status", [429, 406])
def test_a_throttling_service_holds_back_even_a_later_turn_for_as_long_as_it_asks(phones, status):
    turn = phones.past_the_draw()
    phones.service.answers = [(status, {"Retry-After": "120"})]
    assert (phones.told(), phones.told(60)) == ([turn], [])
    phones.club.move(2)
    assert (phones.told(59), phones.told(1), phones.told(DAY)) == ([], [turn], [])


def test_a_failing_service_is_tried_ever_more_slowly_and_then_given_up(quick_phones, caplog):
    phones, turn = quick_phones, quick_phones.past_the_draw()
    phones.service.answers = [(429, {}), (None, {}), *[(503, {})] * 9]
    assert phones.told() == [turn]
    for wait in RETRIES:
        assert (phones.told(wait - 1), phones.told(1)) == ([], [turn])
    assert phones.told(7 * DAY) == []
    assert "answered 503" in caplog.text
    assert "/send/" not in caplog.text


def test_a_player_keeps_only_their_newest_browsers_and_a_browser_has_one_player(phones):
    club, turn = phones.club, phones.past_the_draw()
    club.now += 1
    browsers = [phones.subscribe(turn) for _ in range(MAX_BROWSERS)]
    moved = Subscription(browsers[0].endpoint, **browsers[0].keys)
    club.run(phones.notifier.subscribe(club.people[1 - turn].id, moved))
    club.run(phones.notifier.unsubscribe(browsers[1].endpoint))
    assert {sent.to for sent in phones.after()} == set(browsers[2:])


def test_nothing_is_sent_to_a_service_that_the_host_no_longer_lists(quick_phones):
    phones, club = quick_phones, quick_phones.club
    phones.past_the_draw()
    phones.notifier = Notifier(club.database, club.referee, PushSettings())
    assert not phones.after()


def test_nothing_is_kept_for_players_who_have_not_opted_in_or_who_play_a_bot(quick_phones):
    phones, club = quick_phones, quick_phones.club
    club.sit_down(clock=None)
    phones.subscribe(0)
    club.run(club.lobby.open(club.people[0], Plan(Settings(Rules.of("duel"), None), "book")))
    assert club.run(club.database.run(outbox.claim_marked, club.now + DAY, 9)) == []


# The tests below only read addresses. They connect to nothing.


@pytest.mark.parametrize(
    "host",
    ["fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com", "a.notify.windows.com"],
)
def test_the_known_services_are_accepted(host):
    for port in ("", ":443"):
        assert origin_of(f"https://{host}{port}/w/?token=a%2b:b", KNOWN_SERVICES) == f"https://{host}"


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://push.example/a",
        "https://push.example:8443/a",
        "https://push.example.other.example/a",
        "https://notpush.example/a",
        "https://a.push.example/a",
        "https://notmany.example/a",
        "https://push.example@other.example/a",
        "https://other.example\\@push.example/a",
        "https://other.example#.many.example/a",
        "https://other.example/.many.example/a",
        "https://push.example/a\n",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        pytest.param("https://push.example/" + "a" * 2_000, id="long"),
    ],
)
def test_any_other_address_is_refused(address):
    with pytest.raises(MalformedError, match=r"https URL|--push-services"):
        origin_of(address, ("push.example", "*.many.example"))


@given(st.lists(st.sampled_from([*"/\\@:#?.%\t ", "443", "other.example", "push.example"]), max_size=6))
def test_the_client_reads_an_accepted_address_as_the_list_does(parts):
    address = f"https://push.example{''.join(parts)}/a"
    with suppress(MalformedError):
        origin_of(address, ["push.example"])
        assert (httpx.URL(address).host, httpx.URL(address).port) == ("push.example", None)


def test_a_host_can_add_services():
    assert parse_services("https://Push.example/, *.many.example:8443") == (
        "push.example",
        "*.many.example:8443",
    )
    for wrong in ("*", "http://push.example", "push.example/a", "push.example:70000"):
        with pytest.raises(MalformedError, match="--push-services"):
            parse_services(wrong)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("30", 30),
        (formatdate(1_090, usegmt=True), 90),
        ("9" * 400, LONGEST_WAIT),
        ("-1", 0),
        ("soon", 0),
        ("", 0),
    ],
    ids=range(6),
)
def test_retry_after_is_seconds_or_a_date(header, seconds):
    assert seconds_to_wait(header, 1_000) == seconds
