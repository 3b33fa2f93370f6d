from playwright.sync_api import expect

from tests.support.guests import Server


def test_one_who_plays_a_bot_meanwhile_is_asked_and_both_reach_the_table(
    tmp_path, cleanup, player, faults_in
):
    server = cleanup(Server(tmp_path / "site.db", "--public-url", "https://spades.example"))
    ada, bo = player(server.url), player(server.url)
    ada.page.goto("/")
    ada.page.get_by_role("button", name="Find an opponent").click()
    expect(ada.page.get_by_text("Nobody else waiting")).to_be_visible()
    assert faults_in(ada.page) == []
    ada.start(bot="book")

    bo.page.goto("/")
    expect(bo.page.get_by_text("1 waiting for a Duel")).to_be_visible()
    bo.page.get_by_role("button", name="Find an opponent").click()
    question = ada.page.get_by_role("dialog", name="An opponent is here")
    expect(question).to_be_visible()
    ada.page.mouse.click(2, 2)  # a stray tap is no answer
    expect(question).to_be_visible()
    assert faults_in(ada.page) == []
    question.get_by_role("button", name="Play now").click()
    for one in (ada, bo):
        expect(one.page.get_by_role("heading", name="Rated Duel")).to_be_visible()
        one.reach(1)
        expect(one.page.locator("#table")).to_contain_text("the match is called off")
    assert ada.page.url == bo.page.url

    late = player(server.url).page
    late.goto("/")
    expect(late.get_by_text("Nobody waiting · 2 playing")).to_be_visible()
    late.get_by_role("button", name="or for a Honeymoon").click()
    late.get_by_role("button", name="Stop waiting").click()
    expect(late.get_by_role("button", name="Find an opponent", exact=True)).to_be_visible()
