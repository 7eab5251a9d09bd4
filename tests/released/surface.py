"""What a checkout offers to other programs. The same code reads a release and today's tree."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(each.pattern)
        yield from routes(each.url_patterns, path) if isinstance(each, URLResolver) else [path]


def flags():
    """Of the site's own commands: each flag or argument, with the values that it lists."""
    for name, app in get_commands().items():
        if not app.startswith(("django.", "modeltranslation")):
            for option in load_command_class(app, name).create_parser("mangala", name)._actions:
                for flag in option.option_strings or [option.dest]:
                    yield from (f"{name} {flag} {each}".strip() for each in option.choices or [""])


def source_of(root, but=("tests",)):
    packages = [each.parent for each in Path(root).glob("*/__init__.py")]
    files = [path for each in packages if each.name not in but for path in each.rglob("*.py")]
    return "\n".join(path.read_text() for path in files)


def variables(root):
    return set(re.findall(r'"(MANGALA_[A-Z_]+|DATABASE_URL|REDIS_URL)"', source_of(root)))


def terminal_flags(root):
    return set(re.findall(r'"(--[a-z-]+)"', Path(root, "terminal", "cli.py").read_text()))


def names():
    """By dotted name: the parameters of a function or a method, or None for anything else."""
    actions, rules = map(importlib.import_module, ("games.actions", "games.rules"))
    found = {f"games.actions.{name}": getattr(actions, name) for name in actions.__all__}
    inner = [each.name for each in pkgutil.walk_packages(rules.__path__, "games.rules.")]
    for module in [rules, *map(importlib.import_module, inner)]:
        pattern = r"^(?:def |class )?([A-Za-z]\w*)(?:\(|:| =)"
        for name in re.findall(pattern, Path(module.__file__).read_text(), re.MULTILINE):
            if hasattr(module, name):
                found[f"{module.__name__}.{name}"] = getattr(module, name)
    for dotted, value in list(found.items()):
        if inspect.isclass(value):
            found |= {f"{dotted}.{n}": v for n, v in vars(value).items() if not n.startswith("_")}
    return {dotted: parameters_of(value) for dotted, value in found.items()}


def parameters_of(value):
    if not inspect.isfunction(value):
        return None
    return [
        [each.name, each.kind.name, each.default is each.empty]
        for each in inspect.signature(value).parameters.values()
    ]
