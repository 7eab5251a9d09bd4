"""Every reason for which the site refuses something."""

from enum import StrEnum
from typing import Self

from django.utils.translation import gettext_lazy as _


class Refusal(StrEnum):
    """A code, which programs rely on; its text; and the status of a page that shows it."""

    text: str
    status: int

    def __new__(cls, code: str, text: str = "", status: int = 409) -> Self:
        member = str.__new__(cls, code)
        member._value_, member.text, member.status = code, text, status
        return member

    # fmt: off
    # Messages and requests
    MALFORMED = "malformed", _("That message could not be read."), 400
    TOO_LARGE = "too_large", _("That message is too long."), 413
    UNKNOWN_COMMAND = "unknown_command", _("The site doesn't know that command."), 400
    UNAVAILABLE = "unavailable", _("That didn't work. Try again."), 503
    TOO_FAST = "too_fast", _("Wait a minute, then try again."), 429
    BAD_CHOICE = "bad_choice", _("That choice isn't available"), 400
    BAD_FILTER = "bad_filter", _("That choice isn't available"), 400
    NOTHING_CHOSEN = "nothing_chosen", _("Choose at least one first."), 400
    BAD_TOKEN = "bad_token", _("That token is wrong, or has been revoked."), 401
    WRONG_METHOD = "wrong_method", _("This address doesn't take that kind of request."), 405
    NOT_FOUND = "not_found", _("There is nothing at this address."), 404

    # Accounts
    SIGN_IN_FIRST = "sign_in_first", _("Sign in first.")
    ALREADY_SIGNED_IN = "already_signed_in", _("You are already signed in.")
    NOT_A_MEMBER = "not_a_member", _("That needs an account.")
    BANNED = "banned", _("A moderator has banned you"), 403
    NAME_TAKEN = "name_taken", _("That name is taken. Pick another.")
    NAME_AMBIGUOUS = "name_ambiguous", _("More than one name looks like that. Type yours with all its accents.")
    TOKEN_NAME_TAKEN = "token_name_taken", _("You already have a token with that name.")
    TOO_MANY_TOKENS = "too_many_tokens", _("You have 10 tokens. Revoke one first.")
    OWN_OPPONENT = "own_opponent", _("You are playing against this account. Finish that game, then sign in.")
    TWO_CLOCKED_GAMES = "two_clocked_games", _("You are in a game with a clock, and so is this account. Finish one, then sign in.")
    LAST_ADMINISTRATOR = "last_administrator", _("The only administrator's account can't be deleted.")
    CANNOT_BLOCK = "cannot_block", _("You can't block this player.")
    CANNOT_MUTE = "cannot_mute", _("You can't mute this player.")
    TOO_MANY_GUESSES = "too_many_guesses", _("Too many wrong passwords. Wait five minutes, then try again."), 429
    NAME_GUESSED = "name_guessed", _("Too many wrong passwords have been tried for this name. Wait five minutes, then try again."), 429
    MANY_GUESSES_HERE = "many_guesses_here", _("Too many wrong passwords have been tried on your network. Try again in 15 minutes."), 429
    MANY_SIGN_INS_HERE = "many_sign_ins_here", _("Very many sign-ins have come from your network. Try again in five minutes."), 429
    MANY_SIGN_UPS_HERE = "many_sign_ups_here", _("Very many people have signed up from your network. Try again in five minutes."), 429
    MANY_GUESTS_HERE = "many_guests_here", _("Very many new guests have come from your network. Sign in, or wait five minutes."), 429

    # What the host has turned off
    SIGN_UP_OFF = "sign_up_off", _("This site isn't taking new accounts. You can play as a guest."), 403
    STRANGERS_OFF = "strangers_off", _("This site has no games with strangers. Send a friend a link instead."), 403
    GAME_OFF = "game_off", _("This game is turned off on this site."), 403
    LISTS_OFF = "lists_off", _("This site keeps no public list of games. Ask a player for their link."), 403

    # Starting a game
    UNKNOWN_RULES = "unknown_rules", _("That choice isn't available")
    UNKNOWN_TIME_CONTROL = "unknown_time_control", _("That choice isn't available")
    ALREADY_PLAYING = "already_playing", _("Finish the game you are in first.")
    CANNOT_MEET = "cannot_meet", _("You can't challenge this player.")
    CANNOT_CHALLENGE = "cannot_challenge", _("You can't challenge this player.")
    NO_STRANGERS = "no_strangers", _("This player takes challenges only from people they have played.")
    TOO_MANY_SENT = "too_many_sent", _("You already have 16 challenges waiting on this player.")
    TOO_MANY_WAITING = "too_many_waiting", _("This player has too many challenges waiting. Try again later.")
    NO_CHALLENGE = "no_challenge", _("That challenge is no longer open.")
    OWN_CHALLENGE = "own_challenge", _("You can't answer your own challenge.")
    NOT_YOUR_CHALLENGE = "not_your_challenge", _("Only its sender can withdraw a challenge.")
    OTHERS_CHALLENGE = "others_challenge", _("It is a challenge between two other players. If it is yours, sign in first."), 403
    CHALLENGER_OFFLINE = "challenger_offline", _("It starts at once, so you must both be online.")
    CHALLENGER_BUSY = "challenger_busy", _("They are in another game with a clock. Try again after it.")
    HOST_BUSY = "host_busy", _("Open the link again when they have finished.")
    NO_ENGINE = "no_engine", _("This site has no chess engine yet, so its bots can't play chess.")
    SEAT_TAKEN = "seat_taken", _("Someone else has joined this game.")
    INVITATION_CLOSED = "invitation_closed", _("It was cancelled, or nobody joined within a day. Ask for a new link."), 410

    # Playing
    UNKNOWN_GAME = "unknown_game", _("There is no such game.")
    NOT_A_PLAYER = "not_a_player", _("You are not playing in this game.")
    NOT_STARTED = "not_started", _("This game hasn't started")
    GAME_OVER = "game_over", _("The game is already over.")
    NOT_YOUR_TURN = "not_your_turn", _("It isn't your turn yet.")
    ILLEGAL_MOVE = "illegal_move", _("That move isn't allowed.")
    REPEATED_MOVE = "repeated_move", _("That move has been played already.")
    STALE_MOVE = "stale_move", _("The board had changed, so that move wasn't played.")
    ALREADY_OFFERED = "already_offered", _("You can offer a draw again after the next move.")
    BOT_PLAYS_ON = "bot_plays_on", _("A bot doesn't agree to draws.")
    NO_OFFER = "no_offer", _("That offer is no longer open.")
    NO_CLAIM = "no_claim", _("There is no draw to claim now.")
    CLOCK_RUNNING = "clock_running", _("Finish this game first: its clock is running.")
    NO_FAVOURS = "no_favours", _("That isn't allowed in this game.")
    NOTHING_TO_TAKE_BACK = "nothing_to_take_back", _("There is no turn to take back.")
    ALREADY_ASKED = "already_asked", _("You can ask again after the next move.")
    CLOCK_FULL = "clock_full", _("They have an hour on their clock already.")
    GAME_PAUSED = "game_paused", _("This game is paused.")
    CANNOT_SHARE = "cannot_share", _("Two players can share a device only in a tournament's or a class's game.")
    NOT_SHARED = "not_shared", _("Your opponent doesn't play on this device."), 403

    # Matches and rematches
    NO_MATCH = "no_match", _("The match is over.")
    NEXT_SET_WAITS = "next_set_waits", _("The next set can't start yet.")
    NOT_FINISHED = "not_finished", _("This game isn't over yet.")
    NOT_AT_LEISURE = "not_at_leisure", _("Ask for this rematch on the game's page.")
    NO_REQUEST = "no_request", _("That offer is no longer open.")
    SERIES_OVER = "series_over", _("This series is over.")
    SUPERSEDED = "superseded", _("The next game has started")
    TOO_LATE = "too_late", _("The time for a rematch has passed.")
    ASKING_TOO_OFTEN = "asking_too_often", _("Wait a minute before you ask again.")

    # Codes
    UNKNOWN_CODE = "unknown_code", _("That code opens nothing. Look at it again, letter by letter."), 404
    WRONG_CODE = "wrong_code", _("That isn't their code. Look at it again, letter by letter."), 403
    MANY_WRONG_CODES = "many_wrong_codes", _("That was many wrong codes. Your teacher or organiser can confirm it instead."), 429
    TOO_MANY_CODES = "too_many_codes", _("That was many wrong codes. Ask your teacher, and try again in two minutes."), 429
    MANY_CODES_HERE = "many_codes_here", _("Very many wrong codes have been tried on your network. Try again in ten minutes."), 429

    # Tournaments
    ENTRY_CLOSED = "entry_closed", _("Entry is closed. Ask the organiser to add you.")
    TOURNAMENT_FULL = "tournament_full", _("A tournament takes at most 2,048 players.")
    ROUND_ROBIN_FULL = "round_robin_full", _("A round robin takes at most 100 players. Choose the Swiss system for more.")
    NO_PLACE_LEFT = "no_place_left", _("The schedule has no free place. To add a player, undo the rounds first.")
    BAD_NAME = "bad_name", _("A name has 2 to 60 characters, with at least one letter."), 400
    ALREADY_ENTERED = "already_entered", _("This device already has a place in the tournament.")
    PLACE_TAKEN = "place_taken", _("That name is already on another device. Ask the organiser to move it.")
    OWN_DEVICE = "own_device", _("This device is signed in. Sign out before another player uses it."), 403
    NOT_ENTERED = "not_entered", _("You are not in this tournament.")
    NOT_AN_ORGANISER = "not_an_organiser", _("Only this tournament's organisers can do that."), 403
    CANNOT_ORGANISE = "cannot_organise", _("No member with that name can be added.")
    LAST_ORGANISER = "last_organiser", _("A tournament needs at least one organiser.")
    TOURNAMENT_OVER = "tournament_over", _("This tournament is over.")
    TOURNAMENT_CLOSED = "tournament_closed", _("This tournament has been closed."), 410
    TOO_FEW_ENTRANTS = "too_few_entrants", _("A round needs at least two players who are here.")
    TOO_MANY_ROUNDS = "too_many_rounds", _("A Swiss tournament can have at most half as many rounds as players. In the settings, choose fewer rounds or a round robin.")
    ROUND_OPEN = "round_open", _("This round still has boards without a result.")
    ROUND_HAS_RESULTS = "round_has_results", _("This round has results. Clear them first.")
    FIELD_CHANGED = "field_changed", _("The players have changed since this round was paired. Pair it again.")
    SCHEDULE_FIXED = "schedule_fixed", _("After its first round, a round robin's opponents are fixed.")
    OUT_OF_DATE = "out_of_date", _("That has changed since you opened this page. Look again.")
    RESULT_CHANGED = "result_changed", _("This board has just been given another result, so yours was not saved.")
    NO_DRAWS = "no_draws", _("A knockout has no draws. Play a deciding set, and enter its winner.")
    BAD_SCORE = "bad_score", _("That score doesn't fit the result. Write it like 3-1 or 2½-1½, with the starter's first."), 400
    NOTHING_TO_PRINT = "nothing_to_print", _("The tournament has not come far enough for this sheet."), 404
    ROUND_RUNNING = "round_running", _("Bots, hints and reviews are closed while your tournament's round is running."), 403

    # Classes
    CLASS_ONLY = "class_only", _("Pupils play only within their class, unless their teacher allows more."), 403
    NOT_FOR_PUPILS = "not_for_pupils", _("This needs a member's account. If you have one, press “Next pupil” and sign in."), 403
    NOT_RELEASED = "not_released", _("To have an account of your own, ask your teacher first."), 403
    NAME_IN_USE = "name_in_use", _("Someone is already signed in with that name. If it is yours, tell your teacher.")
    CLASS_ARCHIVED = "class_archived", _("This class has been archived.")
    CLASS_FULL = "class_full", _("A class takes at most 500 pupils.")
    TOO_MANY_PUPILS = "too_many_pupils", _("A teacher can have at most 5,000 pupils. Delete an old class first.")
    TOO_MANY_CLASSES = "too_many_classes", _("A teacher can have at most 200 classes. Delete an old one first.")
    TOO_MUCH_HOMEWORK = "too_much_homework", _("A class can have 60 pieces of homework. Remove an old one first.")
    LAST_TEACHER = "last_teacher", _("A class needs at least one teacher.")
    HAS_CLASSES = "has_classes", _("First decide what becomes of your classes.")
    NOBODY_TO_PAIR = "nobody_to_pair", _("Nobody is here and free to play.")
    HAS_A_CARD = "has_a_card", _("A pupil changes devices by signing in on the new one.")

    # Reviews
    NOTHING_TO_REVIEW = "nothing_to_review", _("Only a Mangala game with moves has a review."), 404
    PLAYING_LIVE = "playing_live", _("Perfect and the solver are closed while you are playing against a person."), 403
    POSITION_IN_PLAY = "position_in_play", _("A game in progress stands at one of these positions. Come back later."), 403
    BAD_LINE = "bad_line", _("Those moves can't be played."), 400
    BAD_POSITION = "bad_position", _("That position can't be read. It is 14 numbers and then s or n, joined by hyphens."), 400
    WRONG_STONES = "wrong_stones", _("A position has 48 stones, counting both stores."), 400
    EMPTY_ROW = "empty_row", _("Each side needs a stone in its pits, or the game is already over."), 400
    BAD_GAME_NAME = "bad_game_name", _("Give the game a name of up to 60 characters."), 400
    BAD_PLAYERS_NAME = "bad_players_name", _("Each player needs a name of up to 24 characters."), 400
    TOO_MANY_KEPT = "too_many_kept", _("You have kept 200 games. Remove one first.")
    SAME_MOVES_KEPT = "same_moves_kept", _("You have already kept a game with the very same moves.")
    ANALYSIS_BUSY = "analysis_busy", _("Many positions are waiting. Try again in a minute."), 429
    REVIEWS_BUSY = "reviews_busy", _("Many reviews are waiting. Try again in a few minutes."), 429
    MANY_REVIEWS = "many_reviews", _("You have asked for many reviews. Try again in ten minutes."), 429
    MANY_REVIEWS_HERE = "many_reviews_here", _("Very many reviews have been asked for on your network. Try again in ten minutes."), 429
    MANY_TRIED_HERE = "many_tried_here", _("Very many moves are being tried on your network. Try again in a minute."), 429

    # The mesh
    NO_MESH = "no_mesh", _("This site isn't on the mesh.")
    MESH_OFF = "mesh_off", _("To challenge a mesh player, first turn the mesh on in your Games tab.")
    BAD_ADDRESS = "bad_address", _("An address has 32 characters, each of them 0 to 9 or a to f."), 400
    OWN_ADDRESS = "own_address", _("That is your own address.")
    NOT_OVER_MESH = "not_over_mesh", _("A mesh player takes no Mangala, no clock and no match.")
    TOO_MANY_WITH_PEER = "too_many_with_peer", _("16 challenges are already waiting between you and this player.")
    TOO_MANY_OVER_MESH = "too_many_over_mesh", _("128 of your mesh challenges are already waiting for an answer.")
    NOTHING_TO_SEND = "nothing_to_send", _("There is nothing to send again.")

    # Moderation
    NOT_YOUR_OPPONENT = "not_your_opponent", _("You can report a person that you have played, from that game."), 403
    TOO_MANY_REPORTS = "too_many_reports", _("You have sent several reports. Wait an hour before the next."), 429
    MANY_REPORTS_HERE = "many_reports_here", _("Very many reports have come from your network. Try again in an hour."), 429
    CONFLICT = "conflict", _("This concerns you or someone you have played against, so another moderator has to decide."), 403
    NOTHING_TO_CHANGE = "nothing_to_change", _("Nothing was changed: this is no longer possible.")
    # fmt: on


class RefusedError(Exception):
    """A request that changed nothing."""

    def __init__(self, code: Refusal) -> None:
        super().__init__(code.value)
        self.code = code

    def __reduce__(self) -> tuple[type["RefusedError"], tuple[Refusal]]:
        """It may be raised in another process."""
        return RefusedError, (self.code,)
