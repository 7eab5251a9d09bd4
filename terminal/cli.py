"""The `mangala-terminal` command. All that comes before the screen works without the extra."""

import argparse
import getpass
import re
import sys
from importlib.util import find_spec
from urllib.parse import urlsplit

from terminal import language, token_file
from terminal.language import gettext as _
from terminal.site import RefusedError, Site, origin_of

INSTALL = "pip install '.[terminal]'"
TOKENS_PAGE = "/account/tokens/"
TRIES = 3


def main() -> None:
    # Read first, so that the help is in that language too.
    first = argparse.ArgumentParser("mangala-terminal", add_help=False)
    first.add_argument("--language", choices=language.LANGUAGES, default=language.system_language())
    language.speak(first.parse_known_args()[0].language)
    options = _parser().parse_args()
    try:
        origin = origin_of(options.url)
    except ValueError:
        sys.exit(_("That isn't a site's address. One looks like http://127.0.0.1:8000"))
    try:
        if options.sign_out:
            _sign_out(origin)
        else:
            _play(origin)
    except RefusedError as refusal:
        sys.exit(_explain(refusal, origin))
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mangala-terminal", description=_("Play on a Mangala site from the terminal.")
    )
    parser.add_argument("url", metavar="URL", help=_("the site's address"))
    parser.add_argument(
        "--language", choices=language.LANGUAGES, help=_("instead of the system's language")
    )
    parser.add_argument("--sign-out", action="store_true", help=_("forget this site's token"))
    return parser


def _sign_out(origin: str) -> None:
    try:
        token_file.forget(origin)
    except OSError:
        sys.exit(_("Can't delete this file: %(path)s", path=token_file.path_for(origin)))
    page = origin + TOKENS_PAGE
    print(_("The token is gone from this computer. Revoke it here: %(page)s", page=page))


def _play(origin: str) -> None:
    if not (find_spec("textual") and find_spec("websockets")):
        text = _("The terminal client needs the “terminal” extra. In the project's folder, run:")
        sys.exit(f"{text}\n  {INSTALL}")
    site = _sign_in(origin)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(_("You are signed in. Run this in a terminal to play."))
        return

    from terminal.app import GamesApp

    app = GamesApp(site)
    if code := app.run():
        raise RefusedError(code)
    sys.exit(app.return_code)


def _sign_in(origin: str) -> Site:
    # The first request also shows that this is a Mangala site, before anyone pastes a secret.
    site = Site(origin, token_file.recall(origin))
    if _is_accepted(site):
        return site
    if site.token:
        print(_("The saved token no longer works."))
    print(_("Create a token here, then paste it below: %(page)s", page=origin + TOKENS_PAGE))
    for _try in range(TRIES):
        site = Site(origin, _read_token())
        if _is_accepted(site):
            _keep(site)
            return site
        print(_("The site refused that token."), file=sys.stderr)
        if not sys.stdin.isatty():
            break
    sys.exit(1)


def _is_accepted(site: Site) -> bool:
    # What can't go in a header is refused like any other wrong token.
    sendable = site if re.fullmatch("[!-~]{1,200}", site.token) else Site(site.origin)
    try:
        sendable.me()
    except RefusedError as refusal:
        if refusal.code == "bad_token":
            return False
        raise
    return True


def _read_token() -> str:
    try:
        prompt = _("Token (it stays hidden):") + " "
        return (getpass.getpass(prompt) if sys.stdin.isatty() else input()).strip()
    except EOFError:
        sys.exit(_("No token was given."))
    except UnicodeError:
        return ""


def _keep(site: Site) -> None:
    try:
        token_file.keep(site.origin, site.token)
    except OSError:
        path = token_file.path_for(site.origin)
        text = _("Can't write this file, so you will be asked again next time: %(path)s", path=path)
        print(text, file=sys.stderr)


def _explain(refusal: RefusedError, origin: str) -> str:
    if refusal.code == "bad_proxy":
        setting = f"{urlsplit(origin).scheme}_proxy"
        return _("Can't use the proxy in %(name)s. One looks like http://host:3128", name=setting)
    texts = {
        "bad_token": _("Your token no longer works. Run this again to enter a new one."),
        "disconnected": _(
            "Can't reach %(site)s. Check the address and your connection.", site=origin
        ),
        "bad_certificate": _("This site's certificate can't be trusted: %(site)s", site=origin),
        "moved": _("That address leads to another. Try this: %(site)s", site=refusal.detail),
        "unavailable": _("The site isn't working just now. Try again in a moment."),
    }
    if address := Site(origin).proxy:
        names = {"site": origin, "proxy": urlsplit(address).netloc.rpartition("@")[2]}
        texts["disconnected"] = _("Can't reach %(site)s through the proxy at %(proxy)s.", **names)
        texts["proxy_refused"] = _(
            "The proxy at %(proxy)s refuses a connection to %(site)s. "
            "Check its password, or name the site in no_proxy.",
            **names,
        )
    other = _("No Mangala site answers at %(site)s. Check the address.", site=origin)
    return texts.get(refusal.code, other)
