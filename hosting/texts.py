"""The standard texts of the About and Privacy pages.

They state what the code does. Change them when it stores something new.
"""

from django.utils.translation import gettext as _

from hosting.sections import items


def standard_text(page: str) -> str:
    return "\n\n".join({"about": _about, "privacy": _privacy}[page]())


def _about() -> list[str]:
    return [
        _(
            "This site is for learning and playing Mangala, the Turkish game of twelve pits and "
            "48 stones. It is free, and has no adverts and no chat."
        ),
        "# " + _("The game"),
        _(
            "Mangala belongs to the mancala family: games of sowing and counting that are played "
            "in many parts of the world. A game takes a few minutes, and six short lessons teach "
            "you all the rules."
        ),
        "# " + _("Playing here"),
        _(
            "You can play at once as a guest, against a bot or with a friend. Be fair: choose "
            "your own moves, and finish your games. If someone bothers you, you can block or "
            "report them."
        ),
        "# " + _("Tournaments"),
        _(
            "Any member can run a tournament, on screens or on wooden boards. Swiss pairings and "
            "tie-breaks are computed by Gacrux: https://www.gacrux.no"
        ),
        "# " + _("Who runs it"),
        _(
            "Whoever set this site up runs it on their own server, and chooses its moderators. "
            "It shares no accounts with other Mangala sites."
        ),
    ]


def _privacy() -> list[str]:
    return [
        _(
            "This site never asks for your email address, phone number, age or photo. It has no "
            "adverts and no trackers, and its pages load nothing from other sites."
        ),
        "# " + _("What the site keeps"),
        items(
            _("Your games: who played, each move and its time, the result, and any review."),
            _("Games that you keep on the analysis board, with the names that you give them."),
            _("Games on one device that you choose to keep, with both players' names."),
            _("Your ratings, and how often your moves in rated games were the solver's."),
            _("The puzzles that you tried, how they went, and your puzzle rating."),
            _("The games that you won against a bot while you were offline."),
            _("A guest's number, or a member's name and a scrambled form of their password."),
            _("When you joined and last signed in, and whether you are online."),
            _("Your settings and tokens, and whom you have blocked or muted."),
            _("In a tournament: the name, school and category typed for you, and your results."),
            _("Reports by you or about you, bans, and the moderators' notes."),
        ),
        "# " + _("Who can see it"),
        items(
            _(
                "Anyone can see your name or guest number, and watch a game if they have its link. "
                "Whoever finds you or watches your game also sees whether you are online."
            ),
            _(
                "Unless the site has turned public lists off, anyone can see your results and "
                "opponents, and find your games against bots and against people it matched "
                "you with."
            ),
            _("A member's ratings are public. Only a pupil and their teachers see a pupil's."),
            _("What is typed for a tournament is seen by moderators, and by whoever has its code."),
            _("Moderators see all games and reports. Nobody can read your password."),
            _(
                "If the site is on the mesh and you turn that on, it keeps your mesh key and game "
                "messages, and announces your name and mesh address to that whole network."
            ),
        ),
        "# " + _("For how long"),
        items(
            _("Games are kept with no time limit. A guest who never played goes after two days."),
            _(
                "A member can download their games and delete their account on the account page. "
                "Their games then stay, as “Anonymous”. Reports and the moderators' log keep the "
                "name."
            ),
            _("A tournament is kept until its organiser deletes it. They can also erase one name."),
            _("Backups keep older copies of all this, until they are deleted."),
        ),
        "# " + _("Cookies and your address"),
        _(
            "A cookie remembers who you are for a year. Others protect forms, and keep your "
            "language, time zone and choices such as sound. Your browser remembers your lessons, "
            "your name and what you do offline. "
            "Your IP address is used for up to an hour to limit misuse, and is not saved in the "
            "database. The network that the site runs on may keep logs of its own."
        ),
        "# " + _("Children"),
        _(
            "Pick a nickname, not your full name. Send a game's link only to people you know. "
            "There is no chat. A parent or teacher can ask whoever runs the site to change a name, "
            "or to help delete an account."
        ),
        _(
            "Children in a teacher's class have more protection. Its own page is linked from "
            "Classes."
        ),
    ]
