"""Chromium's virtual authenticator."""

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


class Device:
    def __init__(self, person):
        self._session = person.context.new_cdp_session(person.page)
        self._session.send("WebAuthn.enable")
        self._id = self._session.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})

    def sync_from(self, other):
        for credential in other._session.send("WebAuthn.getCredentials", other._id)["credentials"]:
            self._session.send("WebAuthn.addCredential", self._id | {"credential": credential})
