"""What is typed survives a reload and a second tab, and what is wrong with it is said in sight."""

from playwright.sync_api import expect

from tests.support.player import two_tabs


def test_two_tabs_keep_each_others_settings(player):
    first, second = two_tabs(player, "/me")
    for tab, choice in ((first, "[name=theme][value=dark]"), (second, "[name=fourColours]")):
        tab.click("[data-open=settings]")
        tab.check(choice)
        expect(second.locator("html")).to_have_css("color-scheme", "dark")
    first.reload()
    expect(first.locator("#preferences :is([value=dark], [name=fourColours]):checked")).to_have_count(2)


def test_house_rules_survive_a_reload(player):
    page = player().page
    page.goto("/")
    page.check("[name=form][value=honeymoon]")
    page.click("text=House rules and clock")
    page.click("summary:visible >> text=Change a rule")
    page.click("summary:visible >> text=Scoring")
    page.fill("[name='honeymoon.best_of']", "7")
    page.reload()
    expect(page.locator("[name='honeymoon.best_of']")).to_have_value("7")
    expect(page.locator("#in-short")).to_have_text("Honeymoon, best of 7 · no clock")


def test_a_broken_records_message_is_on_a_phones_screen(player):
    page = player().page
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/me")
    page.click("#open-record summary")
    page.set_input_files("#record", {"name": "list.json", "mimeType": "text/plain", "buffer": b"[1]"})
    expect(page.locator("#problem")).to_contain_text("list.json")
    expect(page.locator("#problem")).to_be_in_viewport(ratio=1)


def test_sets_are_picked_saved_replaced_and_deleted_from_two_tabs(player, faults_in):
    first, second = two_tabs(player, "/")
    name, chosen = "<b>Ours</b>", "#sets [aria-pressed=true]"

    def save(page, typed):
        page.click("#keep-set")
        page.fill("[name=set]", typed)
        page.dblclick("#own-sets .primary")

    for tab in (first, second):
        tab.click("text=House rules and clock")
    first.click("#sets >> text=The works")
    first.click("summary:visible >> text=Change a rule")
    first.click("summary:visible >> text=Scoring")
    first.uncheck("[role=switch][name='duel.ten_for_200']")
    line = "Duel to 500 · joker, joker, deuce, deuce · board is 4 · blind 7 when 100 behind"
    expect(first.locator("#in-short")).to_have_text(f"{line} · no clock")
    save(first, name)
    expect(first.locator(chosen)).to_have_text(name)

    second.check("[name=form][value=honeymoon]")
    save(second, name.upper())
    expect(second.locator("#own-sets .problem")).to_contain_text(f'already have a set called "{name}"')
    assert faults_in(second) == []
    second.click("#own-sets li >> text=Replace")
    expect(second.locator("#own-sets li small")).to_have_text("Honeymoon, best of 3")
    second.click("text=Undo")
    expect(second.locator("#own-sets li small")).to_have_text(line)
    second.keyboard.press("Escape")
    second.click("#sets > :last-child")
    expect(second.locator("#in-short")).to_contain_text(line)

    for tab in (first, second):
        tab.click("#keep-set")
    expect(second.locator("#own-sets li")).to_have_count(1)
    for tab in (first, second):
        tab.click("#own-sets li >> text=Delete")
        expect(tab.locator("#sets button")).to_have_count(4)
        expect(tab.locator("#own-sets .problem")).to_be_hidden()


def test_no_set_is_marked_while_the_network_is_down_and_the_summary_comes_back(player):
    ada = player()
    page, chosen = ada.page, ada.page.locator("#sets [aria-pressed=true]")
    page.clock.install()
    page.goto("/")
    page.click("text=House rules and clock")
    ada.context.set_offline(True)
    page.click("#sets >> text=Quick")
    expect(page.locator("#in-short")).to_contain_text("cannot be reached")
    expect(chosen).to_have_count(0)
    expect(page.locator("#to-save")).not_to_contain_text("Duel to 300")
    ada.context.set_offline(False)
    page.clock.fast_forward(2000)
    expect(chosen).to_have_text("Quick")


def test_an_impossible_mix_opens_its_group_and_loses_nothing(player):
    ada = player()
    page = ada.page
    page.goto("/")
    page.click("text=House rules and clock")
    page.click("#sets >> text=The works")
    page.click("summary:visible >> text=Change a rule")
    page.click("summary:visible >> text=Bidding")
    ada.choose("duel.blind", "3")
    expect(page.locator("#in-short")).to_contain_text("“Blind bid” is 3, but “Board” is 4")
    page.click(".starts .primary")
    for shown in (
        "#new-match .problem",
        "[name='duel.blind'][aria-invalid]",
        "[name='duel.min_bid'][aria-invalid]",
    ):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    ada.choose("duel.blind", "7")
    expect(page.locator("#sets [aria-pressed=true]")).to_have_text("The works")
    expect(page.locator("#new-match .problem")).to_be_hidden()
