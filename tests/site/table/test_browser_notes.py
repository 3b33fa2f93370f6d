"""What a table's page keeps in the browser is bounded."""


def test_only_the_latest_notes_on_deals_are_kept(player):
    ada = player()
    page, table = ada.page, ada.start("honeymoon", bot="book").rpartition("/")[2]
    ada.await_turn()
    # As version 0.2 left them, with no time.
    page.evaluate("""() => {
        for (let hand = 0; hand < 1000; hand++) localStorage[`deal:old${hand}:0:1`] = '{"hash": "0"}';
        localStorage["deal:of another project"] = "1";
    }""")
    page.goto("/pad")
    keys = {key for key in page.evaluate("Object.keys(localStorage)") if key.startswith("deal:")}
    assert len(keys) == 201
    assert {f"deal:{table}:0:1", "deal:of another project"} <= keys
