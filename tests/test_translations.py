import re

import pytest

from scripts.messages import DOMAINS, read_catalogue, source_messages

PLACEHOLDER = re.compile(r"%\(\w+\)s")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


@pytest.mark.parametrize("domain", DOMAINS)
def test_catalogue_has_exactly_the_texts_in_the_source(domain):
    found = keys(source_messages(domain))
    assert len(found) > 50
    assert keys(read_catalogue(domain)) == found, "run scripts/messages.py"


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_text_is_translated_with_the_same_placeholders(domain):
    catalogue = read_catalogue(domain)
    assert not catalogue.fuzzy
    for message in filter(lambda message: message.id, catalogue):
        assert not message.fuzzy, message.id
        for turkish in forms(message.string):
            assert turkish, message.id
            wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
            assert set(PLACEHOLDER.findall(turkish)) == wanted, message.id
            # A suffix follows the sound of its word, which a placeholder hides.
            assert not re.search(r"%\(\w+\)s['’\w]", turkish), message.id
