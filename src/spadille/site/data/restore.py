"""Adding a file's contents to what the app has. It is one transaction, so a failure changes nothing."""

import secrets
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count

from sqlalchemy import Connection, exists, select

from spadille.coach.puzzles.student import Student
from spadille.game.rules import RuleSet
from spadille.site.daily import add_deal, add_target, attempt_at, find_deal, target_of
from spadille.site.data.download import DAMAGE
from spadille.site.data.file import Contents
from spadille.site.data.saved_match import SavedMatch
from spadille.site.data.saved_puzzles import merged
from spadille.site.frame.storage.schema import answers, students, tables
from spadille.site.ratings import restore_ratings
from spadille.site.rule_sets import MAX_SETS, key_of, save_set, sets_of
from spadille.site.table import BatchWriter, events_after, store_table
from spadille.table.changes import table_from
from spadille.table.events import Given
from spadille.table.opening import DealSource, original_id
from spadille.table.settings import MAX_NAME
from spadille.table.shared_deal import SharedDeal


def restore(
    connection: Connection, contents: Contents, player: str, writer: BatchWriter, deals: DealSource
) -> Counter[str]:
    """Returns how many things came to each end, for the page to tell."""
    restorer = _Restorer(connection, player, writer, deals)
    copies = defaultdict[str, list[str]](list)
    for table_id in connection.scalars(select(tables.c.id)):
        copies[original_id(table_id)].append(table_id)
    return Counter(
        [
            # First, so that a restored match is found to be rated already.
            *["ratings"] * restore_ratings(connection, player, contents.ratings),
            *(restorer.match(saved, copies[saved.id]) for saved in contents.matches),
            *map(restorer.rule_set, contents.rule_sets),
            restorer.puzzles(contents.puzzles),
        ]
    )


@dataclass
class _Restorer:
    connection: Connection
    player: str
    writer: BatchWriter
    deals: DealSource

    def match(self, saved: SavedMatch, copies: list[str]) -> str:
        """`copies` has the ids of the match's stored tables. One that went another way is kept beside it."""
        if saved.elsewhere:
            return "known" if copies else "matches_elsewhere"
        if not copies:
            copies.append(self._store(saved, saved.id))
            return "matches_added"
        same_end = tables.c.id.in_(copies), tables.c.status == "over", tables.c.changed_at == saved.at
        if saved.over and self.connection.scalar(select(exists().where(*same_end))):
            return "known"  # the usual case, which need read no moves
        try:
            lines, new = {table_id: self._line_at(table_id) for table_id in copies}, saved.line
        except DAMAGE:  # a later version may read it
            return "known"
        if any(line[: len(new)] == new for line in lines.values()):
            return "known"
        marked = answers.c.player == self.player, answers.c.at.in_([one.at for one in saved.answers])
        self.connection.execute(answers.delete().where(*marked))
        if behind := next((old for old, line in lines.items() if new[: len(line)] == line), None):
            self.connection.execute(tables.delete().where(tables.c.id == behind))
            copies.remove(behind)
        # Under the same id, a tab that has the old copy open would take the new events for its own.
        copies.append(self._store(saved, f"{saved.id}_{secrets.token_hex(3)}"))
        return "matches_updated" if behind else "matches_forked"

    def _line_at(self, table_id: str) -> list[object]:
        events = events_after(self.connection, {table_id: 0})[table_id] or []
        return SavedMatch.of(table_id, events, self.player, whole=True).line

    def _store(self, saved: SavedMatch, table_id: str) -> str:
        events = list(saved.events(self.player, self.deals.secret()))
        store_table(self.connection, table := table_from(table_id, events), events)
        is_the_days_try = self._add_day(saved)
        told = [one for one in events if is_the_days_try or not isinstance(one, Given)]
        for listener in self.writer.listeners:
            for event in told:
                listener(self.connection, table, event)
        return table_id

    def _add_day(self, saved: SavedMatch) -> bool:
        """False unless it is a daily deal, and this app has no try at that day. Then it is only a match."""
        deal, bot = saved.deal, saved.record.bots[1]
        if not (deal and deal.day and bot) or attempt_at(self.connection, deal.id, self.player):
            return False
        if not (known := find_deal(self.connection, deal.id)):
            first = saved.record.match.first
            known = SharedDeal(deal.id, deal.day, None, saved.settings, first, bot, deal.stocks, deal.seed)
            add_deal(self.connection, known)
        if known.stocks != deal.stocks:
            return False
        if deal.target and not target_of(self.connection, deal.id, deal.target_key):
            add_target(self.connection, deal.id, deal.target_key, deal.target)
        return True

    def rule_set(self, new: RuleSet) -> str:
        """One whose name is taken by other rules gets a number."""
        kept = sets_of(self.connection, self.player)
        for number in count(1):
            name = f"{new.name[: MAX_NAME - 3].rstrip()} {number}" if number > 1 else new.name
            if not (old := kept.get(key_of(name))):
                break
            if old.rules == new.rules:
                return "known"
        if len(kept) >= MAX_SETS:
            return "sets_left_out"
        save_set(self.connection, self.player, RuleSet(name, new.rules), False)
        return "sets_added"

    def puzzles(self, saved: Student) -> str:
        mine = students.c.player == self.player
        row = self.connection.execute(select(students).where(mine)).first()
        own = Student.from_json(row.state) if row else Student()
        if (new := merged(own, saved)).to_json() == own.to_json():
            return "known"
        self.connection.execute(students.delete().where(mine))
        version = row.version + 1 if row else 1
        self.connection.execute(
            students.insert().values(player=self.player, state=new.to_json(), version=version)
        )
        return "puzzles"
