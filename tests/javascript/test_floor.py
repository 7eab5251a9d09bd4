"""The oldest browsers that are supported: the check for them, and the notice for older ones."""

import json
import subprocess

import pytest

from tests.commands import ROOT
from tests.programs import program

TOO_NEW = {
    "a.css": """
        a { width: 5cqw; }
        a { color: color-mix(in srgb, red, blue); }
        a:has(b) { top: 0; }
        a { --tall: 100dvh; }
        a { translate: 1px; }
        a { & b { top: 0; } }
        @container (min-width: 1px) { a { top: 0; } }
        a:focus-visible, b { top: 0; }
        a { appearance: none; }
        a { top: 0 !! }""",
    "b.js": """
        AbortSignal.timeout(1);
        [1].at(-1);
        document.forms[0].requestSubmit();
        document.body.inert = true;
        structuredClone(1);
        /(?<=a)b/.test("");
        document.querySelector("a:has(b)");
        document.body.animate({ scale: [1, 2] });
        crypto.randomUUID();""",
    "c.html": """
        <div popover>
        <search>""",
}
FINE = {
    "d.css": """
        @supports (height: 1dvh) { a { height: 1dvh; } }
        a:is(:focus-visible, b) { -webkit-appearance: none; appearance: none; inset: 0; }""",
    "e.js": "const own = { at: () => 1, scale: 2 };\nown.at();\n[1].flatMap(String);",
}


@pytest.mark.slow
def test_check_names_each_line_that_is_too_new_and_no_other(tmp_path):
    if not (ROOT / "node_modules" / "css-tree").exists():
        pytest.skip("needs `npm ci`")
    for name, source in (TOO_NEW | FINE).items():
        (tmp_path / name).write_text(source)
    command = [program("node"), ROOT / "scripts/floor/check.js", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert {line.partition(": ")[0] for line in done.stdout.splitlines()} == {
        f"{name}:{number}"
        for name, source in TOO_NEW.items()
        for number in range(2, source.count("\n") + 2)
    }


@pytest.mark.parametrize(
    ("agent", "knows", "gets"),
    [
        ("Trident/7.0", None, "/old-browser/"),
        ("Version/14.1 Safari/605.1.15", [], "/old-browser/"),
        ("Chrome/95.0.4638.69", ["1"], "/old-browser/"),
        ("Chrome/96.0.4664.45", ["1"], '<script defer src="stand_ins.js"></script>'),
        ("Version/15.0 Safari/605.1.15", ["1"], '<script defer src="stand_ins.js"></script>'),
        ("Chrome/108.0.0.0", ["1", "1dvh"], ""),
    ],
)
def test_each_browser_gets_the_notice_the_stand_ins_or_nothing(agent, knows, gets):
    script = f"""
        const knows = {json.dumps(knows)};
        const say = (text) => process.stdout.write(text);
        const CSS = knows && {{ supports: (_, value) => knows.includes(value) }};
        require("vm").runInNewContext(require("fs").readFileSync(0, "utf8"), {{
          CSS,
          window: {{ CSS, HTMLDialogElement: knows?.includes("1dvh") }},
          navigator: {{ userAgent: {json.dumps(agent)} }},
          location: {{ replace: say }},
          document: {{ write: say, currentScript: {{ getAttribute: () => "stand_ins.js" }} }},
        }});
    """
    command = [program("node"), "--input-type=commonjs", "-e", script]
    source = (ROOT / "static/inline/floor.js").read_text()
    assert subprocess.check_output(command, input=source, text=True) == gets


@pytest.mark.django_db
def test_notice_is_in_both_languages_and_needs_no_script(client):
    page = client.get("/old-browser/", headers={"Accept-Language": "tr"}).text
    assert 0 < page.index("Bu tarayıcı çok eski") < page.index("This browser is too old")
    assert "<script" not in page
