import pytest

from tests.engines import drivers
from tests.engines.windows import Window

# Side by side, so that neither is hidden. No browser's window is as narrow as a phone.
WIDE = {"x": 0, "y": 0, "width": 1000, "height": 760}
NARROW = {"x": 1010, "y": 0, "width": 520, "height": 860}


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def windows(request, tmp_path_factory):
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as send:
        # Only Firefox can be told of a name, on which its pages are then no secure context.
        name = "classroom.test" if request.param == "firefox" else "localhost"
        yield {"127.0.0.1": Window(send, WIDE), name: Window(send, NARROW)}


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def people(site, windows):
    """Two newcomers. Each knows the site by another name, and so has cookies of their own."""
    for name, window in windows.items():
        window.origin = f"http://{name}:{site.server.port}"
        window.go("/healthz")
        window.send("forget")
    yield list(windows.values())
    for window in windows.values():
        window.go("/healthz")
