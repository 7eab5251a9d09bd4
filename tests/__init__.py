import pytest

pytest.register_assert_rewrite(
    "tests.browser.tabs", "tests.clients", "tests.servers", "tests.scripted"
)
