"""Brings the Turkish catalogues up to date with the source, and compiles them.

It uses Babel, so it needs no gettext. tests/test_translations.py checks what it would write.
"""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
DOMAINS = ("django", "djangojs")
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "pgettext_lazy": ((1, "c"), 2)}


def _sources(domain: str) -> Iterator[tuple[str, str]]:
    if domain == "djangojs":
        for path in sorted(ROOT.glob("static/js/**/*.js")):
            yield "javascript", path.read_text(encoding="utf-8")
        return
    for package in sorted(ROOT.glob("*/__init__.py")):
        if package.parent.name != "tests":
            for path in sorted(package.parent.rglob("*.py")):
                yield "python", path.read_text(encoding="utf-8")
    for path in sorted(ROOT.glob("templates/**/*.html")):
        code = templatize(path.read_text(encoding="utf-8"))
        # What is left of the markup is indented at random, which Python's tokenizer refuses.
        yield "python", "\n".join(line.strip() for line in code.splitlines())


def source_messages(domain: str) -> Catalog:
    found = Catalog()
    options = {"parse_template_string": True, "jsx": False}
    for language, code in _sources(domain):
        for _, text, _, context in extract(
            language, io.BytesIO(code.encode()), KEYWORDS, (), options
        ):
            found.add(text, context=context)
    return found


def catalogue_path(domain: str) -> Path:
    return ROOT / "locale" / "tr" / "LC_MESSAGES" / f"{domain}.po"


def read_catalogue(domain: str) -> Catalog:
    with catalogue_path(domain).open("rb") as text:
        return read_po(text)


def main() -> None:
    for domain in DOMAINS:
        catalogue = read_catalogue(domain)
        catalogue.update(
            source_messages(domain), no_fuzzy_matching=True, update_creation_date=False
        )
        path = catalogue_path(domain)
        with path.open("wb") as text, path.with_suffix(".mo").open("wb") as compiled:
            write_po(text, catalogue, width=100, no_location=True, ignore_obsolete=True)
            write_mo(compiled, catalogue)
        for message in catalogue:
            forms = message.string if message.pluralizable else [message.string]
            if message.id and not all(forms or [""]):
                print(f"{path.name}: untranslated: {message.id!r}")


if __name__ == "__main__":
    main()
