"""The browser's modules that need no page, run under Node.js."""

import json
import subprocess

from tests.commands import ROOT
from tests.programs import program

MODULES = (ROOT / "static" / "js").as_uri()


def run(module, function, argument=None):
    """Calls `function(module, argument, beside)`; `beside` gives another module's address."""
    script = f"""
        const beside = (name) => `{MODULES}/${{name}}`;
        const argument = JSON.parse({json.dumps(json.dumps(argument))});
        const result = await ({function})(await import(beside("{module}")), argument, beside);
        console.log(JSON.stringify(result));
    """
    command = [program("node"), "--input-type=module"]
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)
