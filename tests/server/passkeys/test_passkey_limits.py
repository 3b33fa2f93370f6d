"""What a visitor can leave behind by passkeys, and who is warned before using one."""

import pytest
from fido2.webauthn import AttestedCredentialData

from spadille.game.errors import IllegalError
from spadille.server.passkeys import queries
from spadille.site.frame.http import LimitError
from spadille.site.frame.storage.schema import passkey_challenges
from tests.site.data.test_leaving import rows
from tests.support.visitors import Site, Visitor


@pytest.fixture
def ada(quick_club, cleanup):
    return Visitor(cleanup(Site(quick_club)))


def save(visitor, credential_id):
    credential = AttestedCredentialData.from_ctap1(credential_id, b"\4" + bytes(64))
    visitor.club.run(visitor.club.database.run(queries.add, visitor.token, credential))


def test_passkeys_are_limited_in_size_and_number_and_unanswered_challenges_go(ada):
    with pytest.raises(IllegalError, match="4,096 bytes"):
        save(ada, bytes(20_000))
    for number in range(queries.MAX_PASSKEYS):
        save(ada, bytes([number]) * 1_023)
    with pytest.raises(LimitError):
        save(ada, b"one more")
    for _ in range(3):
        ada.club.now += queries.CHALLENGE_LASTS + 1
        ada.post("/passkeys/use/options")
    assert len(rows(ada.club, passkey_challenges)) == 1


def test_a_browser_in_a_match_is_warned_unless_it_has_a_way_back(ada):
    def is_warned():
        return ada.post("/passkeys/use/options").json()["strands"]

    assert not is_warned()
    ada.start("/tables", rated="true", bot="book")
    assert is_warned()
    save(ada, b"own")
    assert not is_warned()
