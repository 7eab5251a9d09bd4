import json
import subprocess

from mangala_site.assets.publishing import published_text
from mangala_site.assets.styles import squeezed, stylesheet_name
from tests.commands import ROOT
from tests.programs import program

# By a real parser, which writes the same rules in the same way whatever their spacing was.
DIFFERING = """
import { readFileSync } from "node:fs";
import { generate, parse } from "css-tree";
const rules = (code) => generate(parse(code, { parseCustomProperty: true }));
const files = Object.entries(JSON.parse(readFileSync(0, "utf8")));
console.log(files.filter(([, [a, b]]) => rules(a) !== rules(b)).map(([name]) => name).join());
"""


def test_only_spacing_that_means_nothing_is_dropped():
    code = """/* It's a "comment"; */
a :hover,
b > i {
  /* Why. */
  content: ", /* kept */ ";
  width: calc(1px + 2em);
}
"""
    assert squeezed(code) == 'a :hover,b > i{content:", /* kept */ ";width:calc(1px + 2em);}'


def test_every_stylesheet_keeps_its_rules():
    sources = {str(path): path.read_text() for path in ROOT.glob("static/css/*/*.css")}
    assert sources
    pairs = json.dumps({name: [code, squeezed(code)] for name, code in sources.items()})
    command = [program("node"), "--input-type=module", "--eval", DIFFERING]
    done = subprocess.run(command, input=pairs, capture_output=True, encoding="utf-8", cwd=ROOT)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", "\n")


def test_a_tag_gets_its_sources_in_its_order():
    names = ["components/lists", "components/sheet"]
    parts = [squeezed((ROOT / f"static/css/{name}.css").read_text()) for name in names]
    assert published_text(stylesheet_name(names)) == "".join(parts)
    assert stylesheet_name(names) != stylesheet_name(["components/options", names[1]])
