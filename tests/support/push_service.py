"""A push service on loopback, and the browsers that subscribe to it. It decrypts what it is sent."""

import hmac
import json
import os
import queue
import secrets
import ssl
import subprocess
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.drivers import program


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _derive(salt, material, info, length):
    """HKDF, for one block."""
    return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")[:length]


class Device:
    """A browser's side of a subscription."""

    def __init__(self, endpoint):
        self.endpoint, self._secret = endpoint, os.urandom(16)
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": _text(self._public), "auth": _text(self._secret)}
        self.json = {"endpoint": endpoint, "keys": self.keys}

    def decrypt(self, body):
        """By RFC 8291, with none of the sender's code."""
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        material = _derive(self._secret, shared, b"WebPush: info\0" + self._public + sender, 32)
        key = _derive(salt, material, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(salt, material, b"Content-Encoding: nonce\0", 12)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return plain[:-1].decode()


class PushService:
    """It answers from `answers`, and then with 201. Clients trust it by the variables in `environment`."""

    def __init__(self, folder):
        certificate, key = folder / "push.crt", folder / "push.key"
        options = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=push"
        names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
        subprocess.run([program("openssl"), *options.split(), *names], check=True, capture_output=True)
        self.environment = {"SSL_CERT_FILE": str(certificate), "NO_PROXY": "*", "no_proxy": "*"}
        self.answers, self._devices, self._requests = [], {}, queue.Queue()
        self.may_answer = threading.Event()
        self.may_answer.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def device(self):
        path = f"/send/{secrets.token_urlsafe()}"
        self._devices[path] = Device(f"https://{self.host}{path}")
        return self._devices[path]

    def next(self):
        """Wait for a request, check its signature, and decrypt it."""
        path, headers, body = self._requests.get(timeout=60)
        token, key = headers["Authorization"].removeprefix("vapid t=").split(", k=")
        signer = _point(urlsafe_b64decode(key + "=="))
        claims = jwt.decode(token, signer, ["ES256"], audience=f"https://{self.host}")
        text = self._devices[path].decrypt(body)
        sent = {"to": self._devices[path], "headers": headers, "claims": claims, "key": key, "text": text}
        return SimpleNamespace(**sent, **json.loads(text))

    def take(self):
        """All that has come since the last look."""
        return [self.next() for _ in range(self._requests.qsize())]

    def close(self):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    def _handler(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status, headers = service.answers.pop(0) if service.answers else (201, {})
                service._requests.put((self.path, self.headers, body))
                service.may_answer.wait()
                if status:  # or else it hangs up
                    self.send_response(status)
                    for name, value in {"Content-Length": "0", **headers}.items():
                        self.send_header(name, value)
                    self.end_headers()

            def log_message(self, *_):
                pass

        return Handler
