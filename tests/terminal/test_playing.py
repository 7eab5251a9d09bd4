"""The client in a terminal of 80x24, against a real server."""

import re

import pytest

from tests.terminal.people import start

pytestmark = [pytest.mark.journey, pytest.mark.slow]


@pytest.fixture
def pair(join):
    return join(), join()


def moves_of(member, game, count):
    return member.state(game, lambda state: len(state["moves"]) >= count)["moves"]


def square(terminal, name):
    """Found by the board's own labels."""
    files = terminal.until(
        lambda: next(
            filter(None, (re.search("a  b  c.*h|h  g  f.*a", x) for x in terminal.lines)), 0
        )
    )
    left = files.start() - 3
    row = next(y for y, line in enumerate(terminal.lines) if line[left : left + 2] == f"{name[1]} ")
    return files.start() + files[0].index(name[0]), row


def shown_on(terminal, name):
    x, y = square(terminal, name)
    return terminal.lines[y][x - 1 : x + 2]


def test_list_badge_filters_answers_and_forgetting(site, pair, sit):
    me, rival = pair
    start(me, rival, "ttt.1")
    declined = rival.challenge(me, "four_in_a_row.1")
    accepted = rival.challenge(me, "chess.1")
    terminal = sit(site.url, me.token).sees("Games ● 3")
    terminal.sees(f"▶ P {rival.name} Chess ● They challenged you P {rival.name} Four", "list")

    terminal.type("f").sees("[Active]").sees("● Your move", "list").stops_seeing("Chess", "list")
    terminal.type("f").sees("[Pending]").sees("Chess", "list").stops_seeing("Tic-Tac", "list")
    terminal.type("down", "d")  # before the board has arrived
    assert rival.state(declined, lambda state: state["outcome"])["outcome"]["ending"] == "declined"
    terminal.stops_seeing("Four in a Row", "list").sees("Chess", "board").click("a Accept")
    terminal.sees("No challenges are waiting.", "list").sees("t Type a move", "board")
    assert rival.state(accepted)["status"] == "active"

    terminal.click("Completed").sees("Declined", "list").type("x").sees("Forget this game?")
    terminal.type("n").stops_seeing("Forget this game?").sees("Declined", "list")
    terminal.type("x", "y").sees("No games have ended yet.", "list")
    terminal.type("f").sees("[All]").click("Tic-Tac-Toe").sees("Pick an empty cell.", "board")
    assert terminal.type("q").exit_code() == 0


def test_new_game_by_name_from_the_record_and_by_link(site, pair, sit, visit):
    me, rival = pair
    terminal = sit(site.url, me.token).sees("No games yet.", "list")
    terminal.type("n", "nobody at all").sees("No member has that name.").type("esc")
    terminal.type("n", rival.name.lower(), "enter").sees("Which game?")
    terminal.type("c").sees("Won 0 Drawn 0 Lost 0").type("g").sees("Which game?")
    terminal.type("down", "down", "right", "right", "enter")
    terminal.sees("Four in a Row 5+3 You challenged them", "list")
    terminal.sees("w Withdraw").type("w").sees("Withdrawn", "list")

    rival.challenge(me, "ttt.1")
    terminal.sees(f"o Open: {rival.name} challenged you to Tic-Tac-Toe")
    terminal.type("c").sees("a game waits on you").type("g").sees("a Accept", "board")
    terminal.type("a").sees("is to move.", "board")

    terminal.type("n").sees("People you have played").click("Anyone, by a link")
    terminal.sees("Which game?").click("2  Tic-Tac-Toe").sees("▶ 2 Tic").click("Get the link")
    terminal.sees(f"{site.url}/game/", "board")
    game = re.search(r"/game/(\w{12})/", terminal.text("board"))[1]
    visit(site).post(f"/game/{game}/join/")
    terminal.sees("Guest ", "board").sees("Pick an empty cell.", "board")


def test_refused_challenge_says_why(site, pair, sit):
    me, rival = pair
    rival.visitor.post("/games/settings/")
    terminal = sit(site.url, me.token).type("n", rival.name, "enter").sees("Which game?")
    terminal.type("enter").sees("takes challenges only from people they have played")


def test_a_game_that_the_host_has_turned_off_is_not_offered(new_site, join, sit):
    site = new_site(serving=False, prepared=True)
    site.shell("SiteSettings.objects.update(ttt=False)")
    site.add_server()
    terminal = sit(site.url, join(site).token).type("n").click("Anyone, by a link")
    terminal.sees("2 Four in a Row").sees("3 Chess").stops_seeing("Tic-Tac-Toe")


def test_tic_tac_toe_by_digit_arrows_and_click_then_a_rematch(site, pair, sit):
    me, rival = pair
    game = start(me, rival, "ttt.1")
    terminal = sit(site.url, me.token).sees("Pick an empty cell.").type("enter", "1")
    terminal.sees("You marked cell 1.").type("2").sees("It isn't your turn yet.")
    rival.play(game, "4")
    terminal.sees("marked cell 4.").type("4").sees("That cell is taken.")
    terminal.type("up", "right", "enter")
    rival.play(game, "5")
    terminal.sees("marked cell 5.").click("  3  ", "board").sees("You won", "board")
    assert moves_of(rival, game, 5) == [*"14253"]

    terminal.type("c").sees("Won 1 Drawn 0 Lost 0").type("esc")
    terminal.sees("m Rematch").type("m").sees("You asked for a rematch", "list")
    rival.do("ask_rematch", game)
    terminal.sees(f"You 1 – 0 {rival.name} [✓][Now]", "board").sees("is to move.", "board")


def test_a_click_from_the_list_only_goes_to_the_board(site, pair, sit):
    me, rival = pair
    game = start(me, rival, "ttt.1")
    terminal = sit(site.url, me.token).sees("Pick an empty cell.")
    terminal.click("  3  ", "board").sees("Esc List").click("  7  ", "board")
    assert moves_of(rival, game, 1) == ["7"]


def test_four_in_a_row_refuses_a_full_column_and_handles_draws(site, pair, sit):
    me, rival = pair
    game = start(me, rival, "four_in_a_row.1")
    for player in (me, rival) * 3:
        player.play(game, "1")
    terminal = sit(site.url, me.token).sees("Pick a column.").type("enter")
    terminal.type("1").sees("That column is full.").type("right", "enter")
    rival.play(game, "7")
    terminal.sees("into column 7.")
    x, y = terminal.find("5   6   7", "board")
    terminal.click_at(x, y - 4)
    assert moves_of(rival, game, 9)[6:] == [*"275"]

    terminal.sees("into column 5.").type("D").sees("You offered a draw.")
    rival.do("answer_draw", game, accept=False)
    terminal.sees("Your draw offer was declined.")
    rival.do("offer_draw", game)
    terminal.sees("y Accept n Decline").type("n")
    assert not rival.state(game, lambda state: not state["draw_offer"]["open"])["outcome"]
    rival.play(game, "7")
    rival.do("offer_draw", game)
    terminal.sees("into column 7.").sees("y Accept").type("y")
    terminal.sees("Both players agreed to a draw.", "board")


def test_chess_as_white_by_arrows_clicks_and_typing_with_promotions(site, pair, sit):
    me, rival = pair
    game = start(me, rival, "chess.1")
    terminal = sit(site.url, me.token).sees("Pick a piece").type("enter").sees("[♙]")
    assert shown_on(terminal, "e2") == "[♙]"
    assert square(terminal, "a8") < square(terminal, "a1")
    terminal.type("enter").sees("It can go to: e3, e4.")
    terminal.until(lambda: shown_on(terminal, "e4") == " • ")
    terminal.type("up", "up", "up", "enter").sees("That move isn't allowed.").type("down", "enter")
    rival.play(game, "d7d5")
    terminal.sees("d7 to d5").click_at(*square(terminal, "e4")).click_at(*square(terminal, "d5"))
    rival.play(game, "c7c6")
    terminal.sees("c7 to c6").type("t", "hello", "enter").sees("That isn't a move.")
    terminal.type("d5d7", "enter").sees("That move isn't allowed.").type("D5-C6", "enter")
    for player, move in ((rival, "h7h6"), (me, "c6b7"), (rival, "h6h5")):
        player.play(game, move)
    terminal.sees("h6 to h5").click_at(*square(terminal, "b7")).click_at(*square(terminal, "a8"))
    terminal.sees("What does the pawn become?").type("esc").stops_seeing("What does")
    terminal.type("t", "b7a8", "enter").sees("What does the pawn become?").type("r")
    for move in ("h5h4", "g2g4", "h4g3", "a2a3", "g3h2", "a3a4"):
        (me if move in ("g2g4", "a2a3", "a3a4") else rival).play(game, move)
    assert moves_of(rival, game, 9)[:9:2] == ["e2e4", "e4d5", "d5c6", "c6b7", "b7a8r"]

    theirs = sit(site.url, rival.token, NO_COLOR="1").sees("Pick a piece").type("enter")
    theirs.sees("h g f e d c b a").sees("[p]")
    assert (shown_on(theirs, "e7"), shown_on(theirs, "a8")) == ("[p]", " R ")
    assert square(theirs, "a1") < square(theirs, "a8")
    theirs.type("t", "h2g1n", "enter")
    assert moves_of(me, game, 16)[-1] == "h2g1n"
    cells = [cell for row in theirs.screen.buffer.values() for cell in row.values()]
    assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}

    terminal.sees("h2 to g1").type("R").sees("Resign this game?").type("n")
    terminal.stops_seeing("Resign this game?").sees("Your move.").type("R", "y")
    theirs.sees("You won: they resigned", "board")


def test_chess_draw_is_claimed_and_check_is_explained(site, pair, sit):
    me, rival = pair
    game = start(me, rival, "chess.1")
    for player, move in zip((me, rival) * 2, ("d2d4", "e7e6", "h2h3", "f8b4"), strict=True):
        player.play(game, move)
    terminal = sit(site.url, me.token).sees("Check! Save your king.").type("enter")
    terminal.type("t", "a2a3", "enter").sees("Your king would still be in check.")
    terminal.type("c3", "enter").sees("1. d4 e6 2. h3 Bb4+ 3. c3", "board")
    terminal.type("l").sees("Esc Close").sees("1. d4 e6 2. h3 Bb4+ 3. c3").type("esc")
    for player, move in zip((rival, me) * 4, ("g8f6", "g1f3", "f6g8", "f3g1") * 2, strict=True):
        player.play(game, move)
    terminal.sees("D Claim a draw").type("D").sees("Draw by repetition", "board")


def test_mangala_by_digit_arrows_and_click_in_turkish(site, pair, sit):
    me, rival = pair
    game = start(me, rival, "mangala.1")
    terminal = sit(site.url, me.token, LANG="tr_TR.UTF-8").sees("Oyunlar ● 1")
    terminal.sees("[Tümü] Oynanan Bekleyen Biten").sees("4 4 4 4 4 4 0", "board")
    terminal.sees("? Tuşlar q Çık").type("enter", "4").sees("4 4 4 1 5 5 1", "board")
    terminal.type("left", "enter").sees("4 4 1 2 6 6 1", "board")
    rival.play(game, "1")
    terminal.sees("1. kuyudan", "board")
    x, y = terminal.find("3     4     5", "board")
    terminal.click_at(x, y - 2).sees("4 4 0 3 6 6 1", "board")
    rival.play(game, "2")
    terminal.sees("2. kuyudan", "board").type("3").sees("O kuyu boş", "board")
    assert moves_of(rival, game, 5) == [*"43132"]


def test_live_game_has_clocks_and_a_rematch_by_request(site, pair, sit):
    me, rival = pair
    rival.socket.latest("me")
    game = rival.challenge(me, "ttt.1", "3+2")
    terminal = sit(site.url, me.token).sees("a Accept").type("a").sees("s to begin.")
    terminal.sees("X 3:00", "board")
    rival.play(game, "1")
    terminal.sees("Make your move within").type("5").sees("X 2:5", "board")
    terminal.type("q").sees("Your clock keeps running.").type("n")
    terminal.type("x", "y").sees("its clock is running")
    rival.do("resign", game)
    terminal.sees("m Rematch").type("m").sees(f"Waiting for {rival.name}…").type("w")
    terminal.sees("You withdrew your request")
    rival.do("ask_rematch", game)
    terminal.sees("wants a rematch", "board").sees("d Decline").type("m")
    terminal.sees("You 1 – 0", "board").sees("Make your move within").type("9")
    terminal.sees("You marked cell 9.")


def test_news_of_another_game_rings_and_opens_it(site, pair, sit):
    me, rival = pair
    game = start(rival, me, "four_in_a_row.1")
    start(me, rival, "ttt.1")
    terminal = sit(site.url, me.token).sees("Pick an empty cell.", "board")
    bells = terminal.written.count(b"\a")
    rival.play(game, "3")
    terminal.sees(f"{rival.name} moved in Four in a Row").sees("Pick an empty cell.", "board")
    terminal.until(lambda: terminal.written.count(b"\a") == bells + 1)
    terminal.type("o").sees("Pick a column.", "board").stops_seeing("moved in")


def test_long_list_turns_its_pages_and_a_held_key_stays_within_the_limits(site, join, sit):
    me = join()
    site.shell(
        "from django.utils import timezone; from games.actions import challenge\n"
        "from players.actions import create_guest\n"
        "for rules in ['chess.1'] + ['ttt.1'] * 51:\n"
        f"    challenge(player_id=create_guest().pk, opponent_id={me.id}, rules_key=rules,\n"
        "        time_control=None, now=timezone.now())"
    )
    terminal = sit(site.url, me.token).sees("Games ● 52").sees("1/50+")
    terminal.type(*["down"] * 49).sees("50/50+").sees("a Accept")
    terminal.type("down").sees("Page 2 · 1/2").type("end").sees("Chess", "board")
    terminal.type("up", "up").sees("50/50+")
    assert b"Reconnecting" not in terminal.written


def test_failed_move_is_sent_again_after_the_server_comes_back(new_site, join, sit):
    site = new_site()
    me, rival = join(site), join(site)
    game = start(me, rival, "ttt.1")
    terminal = sit(site.url, me.token).sees("Pick an empty cell.").type("enter")
    site.server.kill()
    terminal.sees("The connection is lost. Reconnecting…").type("7")
    terminal.sees("Sending your move failed: cell 7.").sees("Your move wasn't sent", "list")
    terminal.type("c").sees("No connection.")
    terminal.type("q").sees("A move of yours hasn't been sent.").type("n")
    site.server.start()
    terminal.stops_seeing("Reconnecting…").sees("r ↻ Send again").type("r")
    assert moves_of(rival, game, 1) == ["7"]

    # With a clock, the move goes again by itself.
    live = rival.challenge(me, "four_in_a_row.1", "10+5")
    terminal.sees("challenged you to Four in a Row").type("o").sees("a Accept").type("a")
    rival.play(live, "1")
    terminal.sees("into column 1.")
    site.server.kill()
    terminal.sees("Reconnecting…").type("2").sees("Sending your move failed: column 2.")
    site.server.start()
    assert moves_of(rival, live, 2) == ["1", "2"]


def test_ban_is_explained_and_a_revoked_token_ends_the_client(site, pair, sit):
    me, rival = pair
    start(me, rival, "ttt.1")
    terminal = sit(site.url, me.token).sees("Pick an empty cell.")
    site.shell(
        "from django.utils import timezone; from players.actions import ban\n"
        f"ban(player_id={me.id}, reason=BanReason.objects.first(), until=None, now=timezone.now())"
    )
    terminal.sees("A moderator has banned you: ").sees("The ban has no end date.")
    me.revoke_newest_token()
    assert terminal.exit_code() == 1
    terminal.sees("Your token no longer works.")


def test_names_stay_text(site, pair, sit):
    me, rival = pair
    name = "[/b][red]\x1b]0;x\a\u202e\x9b"
    site.shell(f"Player.objects.filter(pk={rival.id}).update(name={name!r})")
    start(me, rival, "ttt.1")
    terminal = sit(site.url, me.token).sees("[/b][red]]0;x", "list").sees("[/b][red]]0;x", "board")
    terminal.type("c").sees("═ [/b][red]]0;x ·").type("n").sees("Which game?").type("esc")
    terminal.type("n").sees("People you have played ▶ b [/b][red]]0;x")
    assert terminal.screen.title != "x"
    assert "\u202e".encode() not in terminal.written


def test_match_with_a_take_back_a_gift_and_giving_up(site, pair, sit):
    me, rival = pair
    rival.socket.latest("me")
    terminal = sit(site.url, me.token).type("n", rival.name, "enter").sees("Which game?")
    terminal.type("2", *["right"] * 6, "s", "s").sees("[30 s a move]").sees("[3 sets]").type(
        "enter"
    )
    (row,) = rival.my_games()
    rival.do("answer_challenge", game := row["id"], accept=True)
    terminal.sees("Set 1/3", "board").sees("[Now][ ][ ]", "board").type("+")
    assert rival.state(game, lambda state: state["clock"]["remaining_ms"][1] == 45_000)
    if rival.state(game)["starter"] == 1:
        rival.play(game, "1")
    terminal.sees("Make your move within").type("5").sees("You marked cell 5.").type("u")
    terminal.sees("You asked to take your turn back.")
    rival.do("answer_take_back", game, accept=True)
    terminal.sees("Pick an empty cell." if rival.state(game)["starter"] else "Make your move")
    rival.do("resign", game)
    terminal.sees("The next set starts in").sees("You 1 – 0").type("m").sees("Waiting for")
    rival.do("next_set", game)
    terminal.sees("Set 2/3", "board").sees("You have match point").type("G")
    terminal.sees("Give up the match?").type("y").sees("Match lost · 1–1", "board")
    terminal.sees("Match lost · 1–1", "list").sees("m Rematch")


def test_a_bot_and_a_rated_challenge(site, pair, sit):
    me, rival = pair
    terminal = sit(site.url, me.token).type("b").sees("Which bot?").sees("8 Perfect")
    terminal.type("g").sees("[Tic-Tac-Toe]").type("3", "enter").sees("Bot · Hard", "board")

    terminal.type("n").sees("Who with?").type(rival.name, "enter").sees("Which game?")
    terminal.type("2", "r").sees("[Rated]").type("enter").sees("· Rated", "board")
    game = rival.my_games()[0]["id"]
    rival.do("answer_challenge", game, accept=True)
    terminal.sees(f"{rival.name} 1500?", "board")
    for number, move in enumerate("14253"):
        (me, rival)[number % 2].play(game, move)
    terminal.sees("1500? +241", "board").type("c").sees("Tic-Tac-Toe 1259?")
