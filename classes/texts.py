"""The teacher's guide, and what is held on pupils. Change them when the code does."""

from django.utils.translation import gettext as _

from hosting.sections import items


def guide() -> tuple[str, str]:
    return _("A guide for teachers"), "\n\n".join(
        [
            _(
                "From a list of names to every child playing takes about two minutes. You need an "
                "account. The children need no email and no password."
            ),
            "# " + _("1. Before the lesson"),
            items(
                _(
                    "Open Classes and press “New class”. Paste the names, or choose your list "
                    "from e-Okul or Excel."
                ),
                _("Check the preview, and add the pupils."),
                _("If you like, print the cards. With a card, a child can also sign in at home."),
            ),
            "# " + _("2. Getting everyone in"),
            items(
                _("Press “Open the class”, and put “Projector” on the board."),
                _(
                    "Each child opens the address on the board, types the code and taps their own "
                    "name. The code works for ten minutes."
                ),
                _("If someone taps the wrong name, press × beside that name."),
                _("On a shared tablet, “Next pupil” makes it ready for the next child."),
            ),
            "# " + _("3. Playing"),
            items(
                _(
                    "Beginners start with the six short lessons. Each child's page offers the "
                    "next one."
                ),
                _(
                    "“Pair everyone” starts a game for all who are here. Their screens go to "
                    "their boards by themselves."
                ),
                _(
                    "With fewer tablets than children, choose “Everyone, two to a device”. One of "
                    "each pair presses “Share device”, and the other types their card's code, or "
                    "you confirm it."
                ),
                _("You see every board. Press one to show it large."),
                _("“Pause all” stops every game, for a word to the class or until next week."),
            ),
            "# " + _("4. A tournament"),
            _(
                "“Start a tournament” enters the whole class. With fewer tablets than children, "
                "opponents share one in the same way. Or choose wooden boards, and press each "
                "winner's name."
            ),
            "# " + _("5. Through the year"),
            items(
                _(
                    "Under Homework, set lessons, puzzles or a bot to beat, and see who has done "
                    "it. With their cards, children can do it at home."
                ),
                _("Progress shows each child's lessons and games, and downloads for Excel."),
                _(
                    "For a lost card, open the pupil and press “New card”. The old one stops "
                    "working."
                ),
                _(
                    "For a new year, rename the class or move pupils to another. They keep their "
                    "cards and games."
                ),
            ),
            "# " + _("Safety"),
            _(
                "There is no chat. Pupils play only their classmates, you and the bots, unless "
                "you allow more in Settings. While the class is open, whoever has its code sees "
                "their names, so keep the code in the room."
            ),
        ]
    )


def privacy() -> tuple[str, str]:
    return _("Pupils' privacy"), "\n\n".join(
        [
            _(
                "For parents and teachers: what this site keeps about a child in a class, and who "
                "sees it."
            ),
            "# " + _("What the site keeps"),
            items(
                _("The name and the school number that the teacher entered, and the class."),
                _("The code on their card, and when they last signed in."),
                _(
                    "Their games, tournament results and completed lessons, and any block, report "
                    "or ban."
                ),
                _("The puzzles that they tried, how they went, and their puzzle rating."),
                _("For an hour, which page of this site they opened last."),
            ),
            "# " + _("What it never keeps"),
            _(
                "An identity number, sex, date of birth, photo, email address or phone number. An "
                "uploaded list is read once, and the file is not kept."
            ),
            "# " + _("Who can see it"),
            items(
                _(
                    "The class's teachers see all of it but blocks and reports, which are only in "
                    "the download."
                ),
                _(
                    "Classmates see the name, the games, and who is signed in. While the teacher "
                    "has the class open, so does whoever has the code on the board, but for the "
                    "games."
                ),
                _("Everyone else sees only a number, like “Pupil 4821”. So do moderators."),
                _(
                    "In a tournament, the teacher chooses whether others see that number, a first "
                    "name or the whole name."
                ),
                _("Whoever runs the server can read its database and its backups."),
            ),
            "# " + _("Whom a pupil meets"),
            _(
                "Classmates, their teachers, the bots, and the players in their teacher's "
                "tournaments. Anyone else only if the teacher allows it. There is no chat."
            ),
            "# " + _("For how long"),
            items(
                _(
                    "Until a teacher deletes the pupil or the class. Opponents then keep their "
                    "games, with “Anonymous” in the child's place."
                ),
                _("A teacher can download all that is held on a child, for a parent who asks."),
                _("Backups keep older copies of all this, until they are deleted."),
            ),
        ]
    )
