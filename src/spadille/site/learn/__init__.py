"""The Learn tab, the rules, the strategy guide and counting practice."""

from spadille.game.rules import Rules, built_in_sets
from spadille.site.frame.http import Page, Reply
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit
from spadille.site.learn import guide, practice
from spadille.site.table import BatchWriter

routes = Routes()


def install(site: Site) -> None:
    site.routes += routes + guide.routes
    site[BatchWriter].listeners.append(practice.add_answer)


@routes.get("/rules")
async def rules(visit: Visit) -> Reply:
    duel, honeymoon = Rules.of("duel"), Rules.of("honeymoon")
    return Page("learn/rules.html", duel=duel, honeymoon=honeymoon, sets=built_in_sets("duel"))


@routes.get("/learn")
@routes.get("/coach")
async def learn(visit: Visit) -> Reply:
    latest = await visit.host.database.run(practice.latest_answers, visit.player.id) if visit.player else []
    return Page(
        "learn/learn.html", came_for_coach=visit.route == "/coach", **practice.practice_record(latest)
    )
