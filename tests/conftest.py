import gc
import os
import socket
from collections import Counter

import pytest
from django.utils import timezone, translation

from games import uptime
from tests import in_process
from tests.clients import Visitor
from tests.servers import DATABASE_URL, REDIS_URL, Site

DATABASE_FIXTURES = {"db", "transactional_db", "site", "new_site"}


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if DATABASE_FIXTURES & {*item.fixturenames} or marks(item) & {"django_db", "services"}:
            item.add_marker("database")
    yield
    if "PYTEST_XDIST_WORKER" in os.environ:
        # Long files go first, so that the workers end together.
        weights = Counter()
        for item in items:
            weights[item.path] += 50 if marks(item) & {"browser", "journey", "slow"} else 1
        items.sort(key=lambda item: -weights[item.path])


def marks(item):
    return {mark.name for mark in item.iter_markers()}


def pytest_collection_finish():
    # Or each full collection would search all that has been imported.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("services") and not (DATABASE_URL and REDIS_URL):
        pytest.skip(
            "needs PostgreSQL and Redis: set MANGALA_TEST_DATABASE_URL and MANGALA_TEST_REDIS_URL"
        )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("MANGALA_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def fresh_process_state(settings, monkeypatch):
    # A new prefix, since clearing Redis would empty it for the other test workers too.
    settings.CACHES = {"default": settings.CACHES["default"] | {"KEY_PREFIX": os.urandom(8).hex()}}
    monkeypatch.setattr(uptime, "_stamped_at", None)
    # A request leaves its reader's language and zone behind in the thread.
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A running site with the real timers, shared by the tests that leave it running."""
    shared = Site(tmp_path_factory.mktemp("site"))
    yield shared
    shared.close()


@pytest.fixture
def new_site(tmp_path_factory):
    sites = []

    def start(**settings):
        sites.append(Site(tmp_path_factory.mktemp("site"), **settings))
        return sites[-1]

    yield start
    for each in sites:
        each.close()


@pytest.fixture
def visit():
    visitors = []

    def arrive(where):
        visitors.append(Visitor(where.url))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        for each in visitor.sockets:
            each.close()


@pytest.fixture
def arrive(transactional_db, caplog):
    """Makes visitors whose pages and consumers run in this process."""
    with in_process.serving() as new_visitor:
        yield new_visitor
    assert [each for each in caplog.get_records("call") if each.exc_info] == []


@pytest.fixture
def dead_port():
    """Bound by this test, so nothing else can be listening there."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()[1]
