"""The scripts as they are served."""

import json
import subprocess

import pytest

from mangala_site.assets.modules import UnreadableModuleError
from mangala_site.assets.scripts import minified, number_of
from tests.commands import ROOT
from tests.programs import program

PICTURES = "js/pages/samples.js"
# Kinds of syntax that only the minifier writes. All are older than the floor.
HARMLESS = {
    "CommaToken",
    "EqualsEqualsToken",
    "ExclamationEqualsToken",
    "FirstTemplateToken",
    "VoidExpression",
}
# Defines `kinds(folder)`: the kinds of syntax in its scripts.
NEWER_SYNTAX = """
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
const kinds = (folder) => {
  const found = new Set();
  const visit = (node) => {
    found.add(ts.SyntaxKind[node.kind]);
    // Safari 15 loses the surrounding scope in a field's value that begins with a bracket.
    if (ts.isPropertyDeclaration(node) && node.initializer?.getText().match(/^\\((?![^]*=>)/)) {
      found.add("BracketedField");
    }
    ts.forEachChild(node, visit);
  };
  for (const name of readdirSync(folder, { recursive: true })) {
    if (!name.endsWith(".js")) continue;
    const text = readFileSync(`${folder}/${name}`, "utf8");
    visit(ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true));
  }
  return found;
};
"""


def under_node(script):
    command = [program("node"), "--input-type=module"]
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_a_module_runs_once_when_first_used_and_keeps_its_first_definition(published):
    script = f"""
        import {{ $define, $use }} from "{published.as_uri()}/js/site/shared.js";
        const ran = [];
        $define(9001, () => ({{ made: ran.push("first") }}));
        ran.push("defined");
        const first = $use(9001);
        $define(9001, () => ({{ made: ran.push("second") }}));
        $define(9002, () => {{ ran.push("broken"); throw new Error(); }});
        for (const _ of [1, 2]) try {{ $use(9002); }} catch {{}}
        console.log(JSON.stringify([ran, first === $use(9001)]));
    """
    assert under_node(script) == [["defined", "first", "broken"], True]


def test_two_files_that_both_define_a_module_share_it(published):
    kit = f"$define({number_of('js/mangala/kit.js')},"
    assert all(kit in (published / name).read_text() for name in ("js/boards/kits.js", PICTURES))
    script = f"""
        globalThis.ResizeObserver = class {{}};
        globalThis.addEventListener = globalThis.matchMedia = () => ({{}});
        globalThis.document = {{ cookie: "", addEventListener }};
        const beside = (name) => `{published.as_uri()}/${{name}}`;
        const {{ $use }} = await import(beside("js/site/shared.js"));
        const {{ KITS }} = await import(beside("js/boards/kits.js"));
        // It defines its modules, and then finds that there is no page.
        await import(beside("{PICTURES}")).catch(() => {{}});
        console.log(KITS["mangala.1"] === $use({number_of("js/mangala/kit.js")}).mangala);
    """
    assert under_node(script) is True


def test_a_game_has_only_its_own_texts_in_one_language(published):
    names = ("js-tr/site/shared.js", "js-tr/pages/game.js")
    game = "".join((published / name).read_text() for name in names)
    assert "Sıra sende" in game
    assert "Your turn" not in game
    assert "Açılış" in (published / "js-tr/pages/analysis.js").read_text()
    assert "Açılış" not in game
    assert "@param" not in game


def test_minifying_brings_no_syntax_that_the_oldest_browsers_lack(published):
    script = f"""{NEWER_SYNTAX}
        const written = kinds("static");
        written.delete("BracketedField");
        const added = [...kinds({json.dumps(str(published))})].filter((each) => !written.has(each));
        console.log(JSON.stringify(added));
    """
    assert set(under_node(script)) <= HARMLESS


def test_a_syntax_error_is_not_published_in_silence():
    assert minified("export const sum = (a, b) => {\n  return a + b;\n};").count(" ") == 2
    with pytest.raises(UnreadableModuleError, match="syntax error"):
        minified("export const sum = (a, b) => {\n")
