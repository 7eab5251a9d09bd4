from tests.javascript import node


def test_the_headline_names_the_ending_that_the_position_did_not_call_for():
    headlines = node.run(
        "review/coach.js",
        """async ({ summaryOf }, endings, beside) => {
          const { Walk } = await import(beside("review/walk.js"));
          const { Words } = await import(beside("review/words.js"));
          return endings.map(([ending, winner, reason]) => {
            const walk = Object.assign(Object.create(Walk.prototype), {
              starter: 0,
              cutShort: { ending, winner, reason },
              feed: { review: { done: true, verdicts: [{ ply: 1, value: 2, proved: true }] } },
            });
            return summaryOf(walk, new Words(["Ali", "Can"], 0)).text;
          });
        }""",
        [["on_time", 1], ["left", 1], ["left", 1, "disconnected"], ["draw_agreed", None]],
    )
    assert headlines == [
        "You ran out of time. You could still win.",
        "The game ended without you. You could still win.",
        "You were offline for too long. You could still win.",
        "Both players agreed to a draw. You could still win.",
    ]
