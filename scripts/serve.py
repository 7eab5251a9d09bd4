"""As scripts/serve, without a shell: installs what is missing, then runs `mangala serve`."""

import os
import runpy
import signal
import subprocess
import sys
from pathlib import Path


def main() -> None:
    prepare = runpy.run_path(str(Path(__file__).with_name("prepare.py")))
    prepare["main"]([])
    command = [str(prepare["PYTHON"]), str(prepare["ROOT"] / "manage.py"), "serve", *sys.argv[1:]]
    if sys.platform == "win32":
        # There, exec would return to the prompt at once. Ctrl-C reaches the server by itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)


if __name__ == "__main__":
    main()
