import json
import resource
import zipfile

import pytest

from bots.solver.book import SHIPPED, Book, SortedMap, shipped_book
from bots.solver.storage import TableFile
from tests.bots.positions import solved_cases
from tests.commands import mangala
from tests.servers import clean_environment


def run(file, *arguments, lines=(), **options):
    environment = clean_environment(
        MANGALA_DATA_DIR=str(file.folder.parent), MANGALA_SOLVER_STONES=str(file.stones)
    )
    text = "".join(json.dumps(line) + "\n" for line in lines)
    return mangala(*arguments, typed=text.encode(), env=environment, **options)


def answers(file, *arguments, lines):
    done = run(file, *arguments, lines=lines)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.slow
def test_solves_every_case_with_up_to_32_stones(table_file):
    cases = solved_cases(most=32)
    expected = [{"value": case["value"], "best": case["best"]} for case in cases]
    assert answers(table_file, "solve", "--time-limit", 500, lines=cases) == expected


@pytest.mark.slow
def test_a_larger_case_is_right_or_said_to_be_unsolved(table_file):
    cases = solved_cases(fewest=33)
    found = answers(table_file, "solve", "--time-limit", 0.03, lines=cases)
    unsolved = {"error": "not solved within the time limit of 0.03 s; raise it with --time-limit"}
    assert unsolved in found
    for case, answer in zip(cases, found, strict=True):
        assert answer in (unsolved, {"value": case["value"], "best": case["best"]})


def test_an_impossible_board_is_explained_and_the_next_line_is_read(table_file):
    case = solved_cases()[0]
    boards = [[5] * 14, [0] * 6 + [24] + [4] * 6 + [0], [0, 0, 0, 0, 0, 0, 24] * 2, [-1] * 14]
    *errors, last = answers(table_file, "solve", lines=[*({"board": b} for b in boards), case])
    for answer, words in zip(errors, ["48 stones", "impossible", "over", "below 0"], strict=True):
        assert words in answer["error"]
    assert last["value"] == case["value"]


@pytest.mark.parametrize("limit", ["0", "nan", "soon"])
def test_the_time_limit_must_be_a_time(table_file, limit):
    done = run(table_file, "solve", "--time-limit", limit)
    assert (done.returncode, "--time-limit" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", [["solve"], ["bot", "--level", "perfect"]])
def test_the_table_is_built_first_if_there_is_none(tmp_path, command):
    file, case = TableFile(tmp_path / "solver", 10), solved_cases(14, 14)[0]
    (answer,) = answers(file, *command, lines=[case])
    assert answer.get("best") == case["best"] or answer["pit"] in case["best"]
    assert file.is_sound()


def test_a_disk_that_fills_up_during_the_build_is_reported_and_leaves_nothing(tmp_path, table_file):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    file = TableFile(tmp_path / "solver", 12)
    done = run(file, "solve", lines=[{}], preexec_fn=limit_files)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Can't build {file.path}" in done.stderr
    assert "Traceback" not in done.stderr
    assert {path.suffix for path in file.folder.iterdir()} <= {".lock"}


def test_the_proof_names_what_is_wrong_with_a_book(tmp_path, table_file):
    Book(SortedMap.of({}), shipped_book().openings).save(tmp_path / "empty.npz")
    (tmp_path / "torn.npz").write_bytes((tmp_path / "empty.npz").read_bytes()[:300])
    for name, words in {"empty.npz": "the book has no move", "torn.npz": "Can't read"}.items():
        done = run(table_file, "prove_book", "--book", tmp_path / name, "--table-stones", 16)
        assert (done.returncode, done.stdout, words in done.stderr) == (1, "", True)


def members(path):
    """Each one's name and bytes. The zip headers around them differ between Python's releases."""
    with zipfile.ZipFile(path) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


@pytest.mark.slow
def test_making_a_book_goes_on_from_its_draft(tmp_path, table_file):
    """From a draft that lacks only a few of the shipped book's last values."""
    book, output = shipped_book(), tmp_path / "book.npz"
    first_ranks = book.openings.keys[:3].tolist()
    values = {k: v for k, v in book.openings.as_dict().items() if k not in first_ranks}
    Book(book.moves, SortedMap.of(values)).save(tmp_path / "book.npz.draft")
    done = run(table_file, "make_book", output, "--table-stones", 16, "-v", 2)
    assert done.returncode == 0, done.stderr
    assert "Moving second: 100%" in done.stderr
    assert members(output) == members(SHIPPED)
