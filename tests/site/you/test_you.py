from tests.support.visitors import Site, Visitor, words


def test_you_holds_the_record_the_past_matches_with_their_reviews_and_the_rivals(quick_club, cleanup):
    site = cleanup(Site(quick_club))
    ada, bo = Visitor(site, "Ada"), Visitor(site, "Bo")
    ada.open("honeymoon", "novice").move().ask("resign")
    bo.table_id = ada.post("/tables", friend="yes", name="Ada").headers["location"].removeprefix("/t/")
    bo.post(f"/t/{bo.table_id}/accept", name="Bo")
    bo.ask("resign")
    page = ada.get("/me")
    assert "1 won, 1 lost" in words(page)
    assert "0 won, 1 lost" in words(bo.get("/me"))
    for address in (f"/t/{bo.table_id}", f"/t/{ada.table_id}/review", "/rivals/novice", "/progress"):
        assert f'"{address}"' in page.text
        assert address not in ada.get("/").text
