import json

from spadille import Record
from tests.support.helpers import random_match
from tests.test_public import rows


def test_every_promised_route_answers(guest):
    visitor, record = guest(), Record(random_match("honeymoon", 1).rewound(1, 2), ("A", "B"))
    table = visitor.open_table()
    review = visitor.http.post("/review", content=json.dumps(record.to_json())).json()["address"]
    routes = [route for routes, _ in rows("Routes") for route in routes]
    addresses = [route.replace("/t/ID", table).replace("/review/ID", review) for route in routes]
    assert len(addresses) > 10
    assert [address for address in addresses if visitor.http.get(address).status_code != 200] == []
