import subprocess
import sys

import pytest

from tests.commands import ROOT
from tests.servers import DATABASE_URL


@pytest.mark.slow
@pytest.mark.database
@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process, as only Linux can")
def test_nothing_is_lost_in_a_short_run_of_faults():
    way = "services" if DATABASE_URL else "default"
    command = [sys.executable, "-m", "scripts.rig.faults", "--short", "--way", way]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("Nothing was lost.\n")
