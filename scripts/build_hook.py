"""Hatch build hook: compiles the catalogues and packs the top-level data folders."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class DataHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        for source in root.glob("locale/*/LC_MESSAGES/*.po"):
            with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(text))
        # An editable install reads these from the checkout.
        if version != "editable":
            for folder in ("locale", "static", "templates"):
                build_data["force_include"][str(root / folder)] = f"mangala_site/_data/{folder}"
