"""The review of a match, made a hand at a time in the background, and trying a decision again."""

from spadille.site.frame.site import Site
from spadille.site.frame.supervisor import Loop
from spadille.site.review import pages, queries
from spadille.site.review.queries import LEASE, delete_if_unopened
from spadille.site.review.queries import add as store_review
from spadille.site.review.queue import ReviewQueue
from spadille.site.review.work import MAX_HANDS, Submission, puzzle_from, submission_of_table, summary_of

__all__ = [
    "LEASE",
    "MAX_HANDS",
    "ReviewQueue",
    "Submission",
    "delete_if_unopened",
    "install",
    "puzzle_from",
    "store_review",
    "submission_of_table",
    "summary_of",
]


def install(site: Site) -> None:
    host = site.host
    queue = site.add(ReviewQueue(host.database, host.now, host.background))
    site.queues.append(queries.QUEUE)
    site.loops += [
        Loop("reviews", queue.work),
        Loop("old uploads", lambda: host.database.run(queries.delete_old_uploads, host.now()), pause=3),
    ]
    site.routes += pages.routes
    site.parts.append("review/parts.html")
