"""Find an opponent: waiting, being asked, and a stranger who never moves."""


def pairing(stage):
    ada, bo = stage.visitor(), stage.visitor()
    yield "home", ada.go("/")
    yield "waiting", ada.follow("text=Find an opponent")
    yield "other-match", bo.go("/").follow("text=or for a Honeymoon").sees("text=Join a Duel now")
    bo.follow("text=Stop waiting")
    yield "seat-open", ada.follow("text=Play across days instead")
    yield "home-while-waiting", ada.follow("text=Look for a match now").go("/")
    ada.start(bot="book")
    bo.go("/").follow("text=Find an opponent")
    yield "asked", ada.sees("#opponent-found[open]")
    yield "said-yes", bo.sees("text=Waiting for them to say yes")
    for _ in range(3):  # in steps, or both pages would seem to have closed
        stage.wait(7)
        ada.page.wait_for_timeout(1500)
    yield "missed", ada.sees("text=You missed an opponent")
    ada.follow("text=Look again")
    for one in (ada, bo):
        one.sees("#table").reach(1)
    first, second = (ada, bo) if ada.page.locator("#status.mine").count() else (bo, ada)
    yield "first-move", first
    stage.wait(46)
    yield "called-off", second.sees("#sheet[open]")


def walking_out(stage):
    ada, bo = stage.visitor(), stage.visitor()
    for _ in range(2):
        for one in (ada, bo):
            one.go("/").press("text=Find an opponent")
        for one in (ada, bo):
            one.sees("#table").reach(1)
        bo.resign()
    yield "waits-longer", bo.follow("text=Find another opponent")
