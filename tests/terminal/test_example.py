import subprocess
import sys

import pytest

from tests.commands import ROOT
from tests.servers import clean_environment


@pytest.mark.slow
def test_example_answers_challenges_and_plays_every_game(new_site, join):
    site = new_site(MANGALA_NEXT_SET_SECONDS="1")
    program, rival = join(site), join(site)
    rival.socket.latest("me")
    waiting = rival.challenge(program, "ttt.1")
    process = subprocess.Popen(
        [sys.executable, ROOT / "examples/answer_challenges.py", site.url],
        env=clean_environment(MANGALA_TOKEN=program.token, no_proxy="127.0.0.1"),
    )

    def play(game, turns):
        for _ in range(turns):
            state = rival.state(game, lambda state: state["turn"] == 0 or state["outcome"])
            if state["outcome"]:
                break
            rival.play(game, state["legal"][0])
        return rival.state(game, lambda state: state["turn"] == 0 or state["outcome"])

    try:
        assert play(waiting, 5)["outcome"]["ending"] == "played_out"
        others = [rival.challenge(program, rules) for rules in ("chess.1", "mangala.1")]
        live = rival.challenge(program, "four_in_a_row.1", "10+5")
        assert play(live, 21)["outcome"]["ending"] == "played_out"
        for game in others:
            assert len(play(game, 3)["moves"]) >= 4
        rival.do("offer_draw", game)
        assert not rival.state(game, lambda state: not state["draw_offer"]["open"])["outcome"]
        for clock in ("none", "5+0"):
            first = rival.challenge(program, "ttt.1", clock, sets=2)
            assert play(first, 5)["outcome"]["ending"] == "played_out"
            rival.do("watch_series", first)
            following = rival.socket.latest("series", lambda series: series["latest"]["live"])
            assert play(following["latest"]["game"], 5)["outcome"]["ending"] == "played_out"
            rival.socket.latest("series", lambda series: series["matches"][0]["ending"])
        assert process.poll() is None
    finally:
        process.kill()
        process.wait()
