def test_the_lesson_needs_no_server(tab):
    page = tab().ask("/lesson").body
    assert "following suit" in page
    assert "Play a match with Pup" in page
