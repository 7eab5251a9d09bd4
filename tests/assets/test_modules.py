import pytest

from mangala_site.assets import modules
from mangala_site.assets.modules import (
    UnreadableModuleError,
    module_names,
    modules_of,
    parse,
    without_comments,
)
from mangala_site.assets.scripts import entries
from tests.commands import ROOT

SOURCE = """/** About it, and `import("./type.js")`. */
import {
  a,
  b,
} from "../site/one.js";
import * as two from "./two.js";
import "./three.js";

export const c = /** @type {import("./type.js").T} */ (a);
export async function d() {
  // Why.
  return import("./late.js");
}
"""


def test_a_module_is_read_into_its_imports_exports_and_body():
    read = parse("js/game/some.js", SOURCE)
    assert read.imports == (
        ("js/site/one.js", "{\n  a,\n  b,\n}"),
        ("js/game/two.js", "two"),
        ("js/game/three.js", ""),
    )
    assert (read.exports, read.late_imports) == (("c", "d"), ("js/game/late.js",))
    body = 'const c = (a); async function d() { return import("../game/late.js"); }'
    assert read.body.split() == body.split()


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export { a };",
        "export const { a } = b;",
        'export * from "./a.js";',
        'import a from "./a.js";',
        'import { a as b } from "./a.js";',
        "const a = import(name);",
    ],
)
def test_a_form_that_cannot_be_joined_is_refused_by_name(line):
    with pytest.raises(UnreadableModuleError, match=r"static/js/game/some\.js"):
        parse("js/game/some.js", line)


def test_imports_in_a_circle_are_refused(monkeypatch):
    sources = {"js/a/one.js": 'import "./two.js";', "js/a/two.js": 'import "./one.js";'}
    monkeypatch.setattr(modules, "module", lambda name: parse(name, sources[name]))
    with pytest.raises(UnreadableModuleError, match="circle"):
        modules_of("js/a/one.js")


def test_every_module_is_published_in_some_file():
    root = ROOT / "static"
    everything = {path.relative_to(root).as_posix() for path in root.glob("js/**/*.js")}
    assert {name for each in (*entries(), "worker/bot.js") for name in modules_of(each)} == {
        *everything,
        "worker/bot.js",
    }


def test_what_only_looks_like_a_comment_is_kept():
    source = '/**\n * A type.\n */\n  // Why.\n  /** @type {A} */ (a).go("http://b /* c */");\n'
    assert without_comments(source).strip() == '(a).go("http://b /* c */");'


def test_no_line_of_a_template_literal_looks_like_a_comment():
    def loses_text(source):
        return "".join(without_comments(source).split("`")[1::2]).count("\n\n") > 0

    assert loses_text("const address = `\n// host\n`;")
    sources = {name: (ROOT / "static" / name).read_text() for name in module_names()}
    assert [name for name, source in sources.items() if loses_text(source)] == []
