"""Starts Firefox and WebKit, and sends them WebDriver's commands. They reach only loopback."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.programs import free_port, program
from tests.servers import eventually

# It only bounds a failure.
PATIENCE_S = 120
STARTS = 5
START_WITHIN_S = 45
# A script that is lost with its page is soon tried again.
TIMEOUTS = {"pageLoad": PATIENCE_S * 1000, "script": 20_000}
# Each command's method and path, and its name in Marionette, which is Firefox's own protocol.
COMMANDS = {
    "go": ("POST", "url", "Navigate"),
    "run": ("POST", "execute/sync", "ExecuteScript"),
    "click": ("POST", "element/{id}/click", "ElementClick"),
    "type": ("POST", "element/{id}/value", "ElementSendKeys"),
    "open": ("POST", "window/new", "NewWindow"),
    "switch": ("POST", "window", "SwitchToWindow"),
    "resize": ("POST", "window/rect", "SetWindowRect"),
    "forget": ("DELETE", "cookie", "DeleteAllCookies"),
}


class DriverError(Exception):
    pass


def _value(answer):
    if isinstance(answer, dict) and "error" in answer:
        raise DriverError(f"{answer['error']}: {answer['message']}")
    return answer


@contextmanager
def _running(command, folder, environment=(), **options):
    """In a group of its own, so that its helpers end with it."""
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **dict(environment)}
    with (folder / f"{Path(command[0]).name}.log").open("w") as log:
        process = subprocess.Popen(
            command, env=env, stdout=log, stderr=log, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        # Asked first, so that Xvfb removes its socket.
        for number in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, number)
                process.wait(5)


@contextmanager
def _dead_end():
    """A port on which nothing listens: the proxy for every host but the tests' own."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()[1]


def _firefox_preferences(proxy_port):
    return {
        "marionette.port": 0,
        "intl.accept_languages": "en",
        "network.dns.localDomains": "classroom.test",
        # Whatever else it looks up, it asks no name server.
        "network.dns.forceResolve": "127.0.0.1",
        "network.trr.mode": 5,
        "network.proxy.type": 1,
        "network.proxy.no_proxies_on": "classroom.test",
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": proxy_port for kind in ("http", "ssl")},
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "datareporting.healthreport.uploadEnabled": False,
        "app.normandy.enabled": False,
        "app.update.disabledForTesting": True,
        "extensions.update.enabled": False,
        "media.gmp-manager.updateEnabled": False,
        "dom.security.https_first": False,
        # Fewer processes, and nothing made ahead of time.
        "fission.autostart": False,
        "dom.ipc.processCount": 1,
        "dom.ipc.processPrelaunch.enabled": False,
        "browser.newtab.preload": False,
        "browser.newtabpage.enabled": False,
        "layout.frame_rate": 15,
    }


@contextmanager
def firefox(folder):
    path = program(os.environ.get("MANGALA_TEST_FIREFOX", "firefox-esr"))
    with ExitStack() as stack:
        preferences = _firefox_preferences(stack.enter_context(_dead_end())).items()
        lines = [
            f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in preferences
        ]
        (folder / "user.js").write_text("\n".join(lines))
        command = [path, "--headless", "--marionette", "--no-remote", "--profile", folder]
        stack.enter_context(_running(command, folder, {"MOZ_CRASHREPORTER_DISABLE": "1"}))
        note = folder / "MarionetteActivePort"
        port = int(eventually(lambda: note.exists() and note.read_text().strip(), PATIENCE_S))
        line = stack.enter_context(socket.create_connection(("127.0.0.1", port), 2 * PATIENCE_S))
        stream = stack.enter_context(line.makefile("rb"))

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or pytest.fail("Firefox ended"), b":"))
            return json.loads(stream.read(int(length)))

        def ask(name, arguments):
            message = json.dumps([0, 1, f"WebDriver:{name}", arguments]).encode()
            line.sendall(b"%d:%b" % (len(message), message))
            *_, error, result = receive()
            answer = _value(error or result)
            return answer["value"] if answer and answer.keys() == {"value"} else answer

        receive()
        ask("NewSession", {"timeouts": TIMEOUTS})
        yield lambda command, **arguments: ask(COMMANDS[command][2], arguments)


@contextmanager
def _screen(folder):
    """WebKit has no headless mode. Yields the display's name."""
    ours, theirs = os.pipe()
    command = [program("Xvfb"), "-displayfd", str(theirs), "-nolisten", "tcp", "-noreset"]
    with _running([*command, "-screen", "0", "1600x900x24"], folder, pass_fds=[theirs]):
        os.close(theirs)
        with os.fdopen(ours) as pipe:
            number = int(pipe.readline())
        yield f":{number}"


@contextmanager
def webkit(folder):
    """Its driver gives up on a browser that is slow to start, and then may never answer."""
    for _ in range(STARTS):
        with ExitStack() as stack:
            try:
                send = stack.enter_context(_webkit_once(folder))
            except (OSError, DriverError):
                continue
            yield send
            return
    pytest.fail(f"WebKit did not start: {(folder / 'WebKitWebDriver.log').read_text()}")


@contextmanager
def _webkit_once(folder):
    path, port = program("WebKitWebDriver"), free_port()

    def ask(method, address, body=None, within_s=START_WITHIN_S):
        connection = HTTPConnection("127.0.0.1", port, timeout=within_s)
        try:
            connection.request(method, address, json.dumps(body) if method == "POST" else None)
            return _value(json.load(connection.getresponse())["value"])
        finally:
            connection.close()

    def answers():
        with suppress(ConnectionError):
            return ask("GET", "/status")

    # It asks for reduced motion: without a graphics card, painting the sowing is slow.
    settings = folder / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("[Settings]\ngtk-enable-animations=0\n")
    with ExitStack() as stack:
        environment = {
            "DISPLAY": stack.enter_context(_screen(folder)),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }
        nowhere = f"127.0.0.1:{stack.enter_context(_dead_end())}"
        proxy = {"proxyType": "manual", "httpProxy": nowhere, "sslProxy": nowhere}
        wanted = {"timeouts": TIMEOUTS, "proxy": proxy | {"noProxy": ["127.0.0.1", "localhost"]}}
        stack.enter_context(
            _running([path, "--host=127.0.0.1", f"--port={port}"], folder, environment)
        )
        eventually(answers, PATIENCE_S)
        session = ask("POST", "/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

        def send(command, **arguments):
            method, address, _ = COMMANDS[command]
            address = f"/session/{session}/{address.format(**arguments)}"
            return ask(method, address, arguments, 2 * PATIENCE_S)

        yield send
