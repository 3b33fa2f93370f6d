"""A rated match, its result, the rating on You, and the list of players."""

from sqlalchemy import create_engine, select

from spadille.site.frame.storage.schema import players
from spadille.site.ratings import Rating, Result, restore_ratings


def ratings(stage):
    ada = stage.visitor().go("/")
    yield "chosen", ada.press(".rated input").sees("#in-short:has-text('Rated')")
    yield "options", ada.unfold()
    yield "table", ada.follow(".starts .primary").until("bid")
    yield "result", ada.resign().sees("#rating-change")
    yield "provisional", ada.go("/me")
    yield "nobody-listed", ada.go("/players")
    for _ in range(3):
        stage.visitor().post("/players", {"listed": "true"})
    _give_everybody_a_history(stage)
    ada.send("text=List me")
    yield "listed", ada
    yield "settled", ada.go("/me")
    engine = create_engine(f"sqlite:///{stage.folder / 'site.db'}")
    with engine.begin() as connection:
        connection.execute(players.update().values(taken_off=True))
    engine.dispose()
    yield "taken-off", ada.go("/players")


def _give_everybody_a_history(stage):
    engine = create_engine(f"sqlite:///{stage.folder / 'site.db'}")
    with engine.begin() as connection:
        for rank, player in enumerate(connection.scalars(select(players.c.id).order_by(players.c.id)).all()):
            against = Rating(1000 + 90 * rank, 60)
            results = [Result(f"m{n}", 2e9 + n, n % 5 < 3, f"p{n % 7}", against, True) for n in range(40)]
            restore_ratings(connection, player, {"duel": results})
    engine.dispose()


def rated_in_the_app(stage):
    ada = stage.app_visitor().go("./").press(".rated input").sees("#in-short:has-text('Rated')")
    yield "result", ada.press(".starts .primary").until("bid").resign().sees("#rating-change")
    yield "you", ada.escape().press("[aria-label=Home]", "nav >> text=You").sees(".rating")
    yield "bots", ada.press("text=The bots’ ratings").sees("text=The bots:")
