"""A review's page while its hands are being judged."""

import json
import re

import pytest
from playwright.sync_api import expect

from spadille import Record
from tests.support.helpers import random_match


@pytest.mark.slow
def test_hands_arrive_one_by_one_and_then_the_worst_mistake_opens(player):
    page, record = player().page, Record(random_match("duel", 1).rewound(3, 4), ("Ada", "Bo"))
    address = page.request.post("/review", data=json.dumps(record.to_json())).json()["address"]
    page.goto(f"{address}?seat=0&worst=1")
    expect(page.locator("#mattered h2")).to_have_text(re.compile("so far"), timeout=120_000)
    expect(page.locator("#stepping")).to_be_visible(timeout=120_000)
    expect(page.locator("#working")).to_contain_text(re.compile("hand [23] of 3"))
    expect(page.locator("#diagram .advice")).to_contain_text("It cost", timeout=120_000)
    expect(page.locator("#working")).to_be_hidden(timeout=120_000)
    expect(page.locator("#diagram")).to_be_visible()
    expect(page.locator("#hand option")).to_have_text(["Hand 1", "Hand 2", "Hand 3"])
    expect(page.locator("#costliest li").first).to_contain_text(
        f"hand {page.input_value('#hand')} cost the most"
    )
