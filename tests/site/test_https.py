import asyncio
from http.client import HTTPConnection
from ipaddress import ip_network

import pytest

from mangala_site.proxies import BehindProxies

PUBLIC = "https://mangala.example.org"


@pytest.mark.one_database
def test_public_address_makes_the_deployment_check_clean(new_site):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    done = new_site(serving=False, MANGALA_PUBLIC_URL=PUBLIC).run(*check)
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")
    assert new_site(serving=False).run(*check).returncode == 1


@pytest.mark.one_database
def test_public_site_insists_on_https_except_for_monitors(new_site):
    site = new_site(MANGALA_PUBLIC_URL=f"{PUBLIC}/")

    def get(path, **headers):
        connection = HTTPConnection("127.0.0.1", site.server.port)
        connection.request("GET", path, headers={"Host": "mangala.example.org", **headers})
        return connection.getresponse()

    assert get("/rules/").getheader("Location") == f"{PUBLIC}/rules/"
    assert get("/healthz?only=database", Host="127.0.0.1").status == 200
    forwarded = {"X-Forwarded-Proto": "https"}
    page = get("/", **forwarded)
    assert page.status == 200
    assert "Secure" in page.getheader("Set-Cookie")
    assert "max-age=15552000" in page.getheader("Strict-Transport-Security")
    assert get("/", Host="elsewhere.example.org", **forwarded).status == 400


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "seen"),
    [
        ("127.0.0.1", "203.0.113.7", ("203.0.113.7", "https")),
        ("127.0.0.1", "198.51.100.1, 203.0.113.7", ("203.0.113.7", "https")),
        ("127.0.0.1", "203.0.113.7, 127.0.0.9", ("203.0.113.7", "https")),
        ("127.0.0.1", "nonsense", ("127.0.0.1", "https")),
        ("203.0.113.7", "198.51.100.1", ("203.0.113.7", "http")),
    ],
)
def test_only_the_sites_own_proxies_are_believed(peer, forwarded_for, seen):
    scopes = []

    async def application(scope, receive, send):
        scopes.append(scope)

    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers}
    asyncio.run(BehindProxies(application, [ip_network("127.0.0.0/8")])(scope, None, None))
    assert (scopes[0]["client"][0], scopes[0]["scheme"]) == seen
