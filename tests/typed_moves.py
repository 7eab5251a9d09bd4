"""Chess moves as people type them, by what they mean. The browser and the terminal read both."""

POSITION = "r3k2r/4P3/8/3p4/2n1P3/1P3N2/8/RN2KB1R w KQkq - 0 1"
TYPED = {
    "e4e5": ["e4e5", "E4E5", " e4-e5 ", "e4 e5", "e5", "1. e5!", "ｅ４ｅ５", "e4–e5", "\ufeffe5"],
    "e4d5": ["exd5", "ed5", "e4xd5", "exd5+"],
    "b3c4": ["bxc4", "b3c4", "B3c4"],
    "f1c4": ["Bxc4", "Bc4", "Bf1c4", "f1c4"],
    "b1d2": ["Nbd2", "N1d2", "nbd2", "Nb1-d2"],
    None: ["", "0000", "--", "Z0", "Nd2", "d5", "O-O", "e2e4", "Bb4", "e9", "e4e5q", "<b>"],
}
PROMOTING = "7k/4P3/8/8/8/8/8/R3K3 w Q - 0 1"
TYPED_PROMOTING = {
    "e7e8n": ["e7e8n", "e8=N", "e8N", "E7E8N"],
    "e1c1": ["O-O-O", "0-0-0", "ooo", "e1c1"],
    None: ["e8", "e7e8", "e8=K"],
}
TYPED_CASES = [(POSITION, TYPED), (PROMOTING, TYPED_PROMOTING)]
