"""Two people: inviting, waiting for each other, and their rivalry."""

from tests.gallery.stage import LONG_NAME
from tests.support.player import play_together


def _on_the_usual_port(one):
    """The link shows the server's port, which is another in each run."""
    one.page.eval_on_selector("[readonly]", "link => link.value = link.value.replace(location.port, 7013)")
    return one


def invitation(stage):
    stage.serve("--open")
    ada, wolf, late = stage.visitor(), stage.visitor().named(LONG_NAME), stage.visitor()
    ada.start()
    yield "not-the-host", _on_the_usual_port(ada)
    ada.go(stage.server.printed).start()
    yield "host", _on_the_usual_port(ada)
    yield "wifi", ada.go("/wifi")
    table = wolf.start(clock=60, deck="joker-deuce", min_bid=4, my_start=50)
    yield "invited", ada.go(table)
    yield "invited-rules", ada.unfold()
    yield "name-refused", ada.go(table).fill(name="\u3164").follow("text=Accept and play").sees(".bad")
    ada.fill(name="")
    late.go(table)
    ada.follow("text=Accept and play").reach(1)
    yield "seat-taken", late.press("text=Accept and play").sees("text=The seat is taken")
    yield "watching", late.go(table).sees("#table[aria-busy=false], #table:not([aria-busy])")
    for name in ("my-seat", "notifying", "calling-off"):
        yield name, (late if name == "my-seat" else ada).dialog(name)


def waiting(stage):
    ada, wolf = stage.visitor().named("Ada"), stage.visitor().named(LONG_NAME)
    table = ada.start(clock=60)
    yield "inviting", ada
    wolf.post(f"{table}/accept", {})
    for one in (ada, wolf):
        one.reach(1)
    yield "draw", ada
    yield "phrases", ada.dialog("phrases")
    ada.escape()
    wolf.dialog("phrases").press("#phrases >> text=Good luck!")
    yield "said", ada.sees("#far .said")
    play_together((ada, wolf), lambda: ada.position > 3 and wolf.look())
    wolf.press("#pause")
    yield "asked-to-pause", ada.sees("#offers button")
    yield "paused", ada.press("#offers [data-send=pause]").sees("#notice [data-send=resume]")
    for one in (ada, wolf):
        one.press("#notice [data-send=resume]")
    wolf.sees("#status.mine").go("/")
    yield "home-of-the-leaver", wolf.sees("#what-now .urgent")
    stage.wait(20)
    yield "friend-away", ada.go(table).sees("text=/is away/ >> visible=true")
    stage.wait(101)
    yield "may-claim", ada.go(table).sees("text='Claim the match'")
    yield "back-too-late", wolf.go(table).sees("text=/away too long/ >> visible=true")
    yield "home-with-a-claim", ada.go("/")
    yield "friend-came-back", ada.go(table).sees("text=/came back late/ >> visible=true")
    yield "claimed", ada.press("text='Claim the match'").sees("#sheet[open]")
    wolf.sees("#sheet[open]").follow("#sheet .rematch .primary")
    yield "challenging", wolf.sees("text=You challenged").unfold()
    yield "rematch-offered", ada.escape().sees("#notice >> text=Accept the challenge")
    stage.server.close()
    yield "offline", ada.sees("text=/Reconnecting/ >> visible=true")


def rivals(stage):
    ada, wolf = stage.visitor().named("Ada"), stage.visitor().named(LONG_NAME)
    for loser in (ada, wolf, wolf):
        wolf.post(f"{ada.start('honeymoon')}/accept", {})
        loser.reach(1)
        loser.resign()
        stage.wait(60)
    yield "no-moves-to-review", wolf
    for bot in ("random", "novice", "book"):
        ada.start(bot=bot)
        ada.until("keep").resign()
        stage.wait(60)
    wolf.post(f"{ada.start(clock=86_400)}/accept", {})
    yield "clock-in-days", ada.go(ada.page.url).until("keep")

    rivalry = wolf.go("/rivals").press("#rivals a").sees("#paper").page.url
    wolf.unfold().fill(won="1200", lost="many").follow("#paper .primary")
    yield "tally-refused", wolf.sees("#paper .problem")
    wolf.fill(lost="1187").follow("#paper .primary")
    yield "other-rules", wolf.go(f"{rivalry}/challenge")
    wolf.press("text=Send the challenge").sees("text=You challenged")
    yield "home", ada.go("/")
    yield "list", ada.go("/rivals")
    yield (
        "rivalry",
        ada.go(rivalry)
        .follow("#waiting >> text='Agree'")
        .sees(".series :text('1,189')")
        .press("#paper summary"),
    )
    wolf.go(rivalry).unfold().fill(won="3", lost="5").follow("#paper .primary")
    yield "tally-to-replace", ada.go("/")
    for _ in ("challenge", "tally"):
        ada.follow("#waiting >> text='Decline'")
    yield "declined", wolf.go("/")
    yield "matches", ada.go("/matches")
    yield "me", ada.go("/me?saved=name").unfold()
