"""A page's modules in two files: those that every page has, and the rest.

A file only defines its modules, and the page's registry runs each when it is first used. So they
run in the order of native imports, and only once, even if two of a page's files both define one.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache, partial

import minify_html
from django.conf import settings

from mangala_site.assets.modules import (
    UnreadableModuleError,
    module,
    module_names,
    modules_of,
    without_comments,
)
from mangala_site.assets.texts import translated

SHARED = "js/site/shared.js"
_EVERY_PAGE = "js/pages/start.js"
_BOT_WORKER = "worker/bot.js"
_TAGS = ("<script type=module>", "</script>")


def script_name(name: str, language: str) -> str:
    """Each language has a folder as deep as js/, so addresses of pictures stay true."""
    return name if language == settings.LANGUAGE_CODE else name.replace("js/", f"js-{language}/", 1)


def number_of(name: str) -> int:
    """A module's key in the registry. Names would add a kilobyte to a game's page."""
    return module_names().index(name)


def entries() -> set[str]:
    """The modules that a browser asks for by address."""
    late = {other for name in module_names() for other in module(name).late_imports}
    return late | {name for name in module_names() if name.startswith("js/pages/")}


@cache
def script_makers() -> dict[str, Callable[[], str]]:
    """What makes each published script, by its name."""
    makers: dict[str, Callable[[], str]] = {_BOT_WORKER: _bot_worker}
    for language, _ in settings.LANGUAGES:
        makers[script_name(SHARED, language)] = partial(_shared, language)
        for name in entries():
            makers[script_name(name, language)] = partial(_entry, name, language)
    return makers


def _shared(language: str) -> str:
    return minified(_registry() + translated(_definitions(modules_of(_EVERY_PAGE)), language))


def _entry(name: str, language: str) -> str:
    shared = modules_of(_EVERY_PAGE)
    own = _definitions(each for each in modules_of(name) if each not in shared)
    start = f"$use({number_of(name)});"
    if exports := ", ".join(module(name).exports):
        start = f"export const {{ {exports} }} = {start}"
    address = json.dumps(SHARED.replace("js/", "../", 1))
    return minified(f"import {{ $define, $use }} from {address};{translated(own, language)}{start}")


def _bot_worker() -> str:
    """It has no texts, and a registry of its own."""
    *imported, _ = modules_of(_BOT_WORKER)
    return minified(_registry() + _definitions(imported) + _code(_BOT_WORKER))


def _registry() -> str:
    path = settings.ASSET_DIR / "static/inline/registry.js"
    return without_comments(path.read_text(encoding="utf-8"))


def _definitions(names: Iterable[str]) -> str:
    def definition(name: str) -> str:
        exports = ", ".join(module(name).exports)
        return f"$define({number_of(name)}, () => {{ {_code(name)}\nreturn {{ {exports} }}; }});\n"

    return "".join(map(definition, names))


def _code(name: str) -> str:
    imports = (
        f"const {taken} = $use({number_of(other)});" if taken else f"$use({number_of(other)});"
        for other, taken in module(name).imports
    )
    return "".join(imports) + module(name).body


def minified(code: str) -> str:
    """By Oxc, which has wheels only inside this library. Names are kept, for a browser's errors."""
    opening, closing = _TAGS
    element = minify_html.minify(f"{opening}{code}{closing}", minify_js=True)
    # It hands back in silence what it can't parse.
    if code.strip() in element:
        raise UnreadableModuleError("A script has a syntax error. scripts/lint says where.")
    return element.removeprefix(opening).removesuffix(closing)
