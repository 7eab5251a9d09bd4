"""The browser's translations, in two parts, so that a game does not load the texts of training."""

from functools import cache
from typing import Any

from django.conf import settings
from django.views.i18n import JavaScriptCatalog

TRAINING = ("js/analysis/", "js/local/", "js/puzzles/", "js/review/")


@cache
def _other_scripts() -> str:
    root = settings.ASSET_DIR / "static"
    paths = root.glob("js/**/*.js")
    others = (each for each in paths if not each.relative_to(root).as_posix().startswith(TRAINING))
    return "\n".join(each.read_text(encoding="utf-8") for each in others)


@cache
def _is_for_training(text: str) -> bool:
    """One with a quotation mark or an escape is spelt otherwise in a script, and stays common."""
    return text.isprintable() and not {'"', "\\"} & {*text} and f'"{text}"' not in _other_scripts()


class CataloguePart(JavaScriptCatalog):
    """Django's script adds its texts to those that the page has already."""

    training = False

    def get_catalog(self) -> dict[str, Any]:
        texts = super().get_catalog().items()
        return {text: said for text, said in texts if _is_for_training(text) == self.training}
