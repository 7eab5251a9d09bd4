"""The browser's modules, and what each imports and exports.

It reads only the forms that the sources use, as Biome lays them out, and refuses any other.
"""

import posixpath
import re
from dataclasses import dataclass
from functools import cache

from django.conf import settings

_IMPORT = re.compile(r'^import (?:(\{[\w\s,]*\}|\* as \w+) from )?"(\.[^"]+)";$', re.MULTILINE)
# No `let`: an importer takes each value once, and would miss a change.
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
# One that begins a line or gives a type, and so can't be part of a string or a pattern.
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*.*?\*/)|/\*\* @.*?\*/", re.MULTILINE | re.DOTALL)
_UNREAD = re.compile(r"^(?:import|export)\b.*|\bimport\((?!\"\.).*", re.MULTILINE)


class UnreadableModuleError(ValueError):
    pass


@dataclass(frozen=True)
class Module:
    #: Each module's name, with the pattern that takes its exports, if any are taken.
    imports: tuple[tuple[str, str], ...]
    late_imports: tuple[str, ...]
    exports: tuple[str, ...]
    #: Without `import` and `export`, so that it can be a function's.
    body: str


@cache
def module_names() -> list[str]:
    """A name is a path in static/, such as js/site/dom.js."""
    root = settings.ASSET_DIR / "static"
    return sorted(path.relative_to(root).as_posix() for path in root.glob("js/*/*.js"))


@cache
def module(name: str) -> Module:
    return parse(name, (settings.ASSET_DIR / "static" / name).read_text(encoding="utf-8"))


def parse(name: str, source: str) -> Module:
    def resolve(relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))

    def from_any_folder(late: re.Match[str]) -> str:
        return f'import("../{resolve(late[1]).removeprefix("js/")}")'

    source = without_comments(source)
    imports = [(resolve(path), taken) for taken, path in _IMPORT.findall(source)]
    body = _EXPORT.sub("", _IMPORT.sub("", source))
    unread = _UNREAD.findall(body) + [taken for _, taken in imports if re.search(r"\w as ", taken)]
    if unread:
        raise UnreadableModuleError(f"static/{name} has a form that can't be joined: {unread[0]}")
    return Module(
        imports=tuple((other, taken.removeprefix("* as ")) for other, taken in imports),
        late_imports=tuple(map(resolve, _LATE_IMPORT.findall(body))),
        exports=tuple(_EXPORT.findall(source)),
        body=_LATE_IMPORT.sub(from_any_folder, body),
    )


def without_comments(source: str) -> str:
    """The minifier would keep them, and a type's `import(…)` would pass for a real one."""
    return _COMMENT.sub("", source)


def modules_of(entry: str) -> list[str]:
    """With all that it imports at once, each after its own imports."""
    found: dict[str, None] = {}

    def visit(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise UnreadableModuleError(f"Imports go in a circle: {', '.join(importers)}")
        if name not in found:
            for other, _ in module(name).imports:
                visit(other, (*importers, name))
            found[name] = None

    visit(entry, ())
    return [*found]
