import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tabs import DESKTOP, Tab, launch_options

# Two cores run a server, two test workers and their browsers. This only bounds a failure.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


# Per module: while Playwright's loop runs, Django refuses database calls from the same thread.
@pytest.fixture(scope="module")
def browser():
    options = launch_options()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**options)


@pytest.fixture
def person(browser, request):
    """Opens a browser with cookies of its own. Any script or policy error fails the test."""
    contexts, errors, marked = [], [], request.node.get_closest_marker("service_worker")

    def note(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            errors.append(message.text)

    def arrive(url, size=DESKTOP, language="en", dark=False, motion=False, touch=False, **options):
        # A service worker fetches every offline file again. The tests about it allow it.
        options.setdefault("service_workers", "allow" if marked else "block")
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=language,
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
            has_touch=touch,
            **options,
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("console", note)
        contexts.append(context)
        return Tab(context, url, touch)

    yield arrive
    for context in contexts:
        context.close()
    assert errors == []
