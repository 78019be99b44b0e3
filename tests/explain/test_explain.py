import json
import random
import re
import shlex

import pytest


def sections(text):
    parts = (part.partition("\n") for part in text.strip().split("\n\n"))
    return {title: body for title, _, body in parts}


def prose(text):
    return " ".join(text.split())


@pytest.fixture
def explain(waycount):
    return lambda words, **options: sections(waycount("explain", *shlex.split(words), **options).stdout)


@pytest.fixture
def ask(waycount):
    def run(requests):
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        return [json.loads(line) for line in waycount("batch", stdin=lines).stdout.splitlines()]

    return run


def test_the_forward_knight(explain):
    told = explain("--size 4x4 --moves forward-knight --cell 3,3")
    assert list(told) == [
        *("Question", "State", "Recurrence", "Fill order", "Table", "Cell 3,3", "Count", "Method", "Memory")
    ]
    assert "ways(r, c) = ways(r-1, c-2) + ways(r-2, c-1)" in told["Recurrence"]
    assert told["Table"].splitlines()[-1].split() == ["r=3", "0", "0", "0", "2"]
    assert told["Cell 3,3"].strip() == "ways(3,3) = ways(2,1) + ways(1,2) = 1 + 1 = 2"
    assert "only 3 rows" in prose(told["Memory"])


@pytest.mark.parametrize(
    ("words", "title", "expected"),
    [
        (
            "--size 3x3 --moves '0,1:3 1,0*'",
            "Recurrence",
            "3 * ways(r, c-1) + sum over j >= 1 of ways(r-j, c)",
        ),
        ("--size 3x3 --of departures", "Recurrence", "ways(r, c) = ways(r, c+1) + ways(r+1, c)"),
        ("--size 3x3 --of traffic --cell 1,1", "Cell 1,1", "visits(1,1) = from(1,0) + from(0,1) = 2 + 2 = 4"),
        ("--size 3x3 --moves '-1,0 0,1' --from 2,0", "Fill order", "By rising -r + c."),
        ("--size 3x3 --moves four --steps 4", "Fill order", "by rising t"),
        ("--size 3x3 --moves four --simple", "State", "V the set of cells visited"),
        ("--size 3x3 --moves king --shortest", "Count", "1, of 2 moves"),
        ("--costs [[1,2],[3,1]] --budget 4", "Recurrence", "states with s <= 4, at 1,1"),
        ("--size 2x2x2 --moves '1,0,0 0,1,0 0,0,1'", "Count", "6"),
        ("--size 4x4 --mod 7 --cell 3,3", "Cell 3,3", "= 3 + 3 = 6 mod 7"),
        ("--size 2x2 --one-based --cell 2,2", "Cell 2,2", "ways(2,1) + ways(1,2)"),
        ("--size 2x2 --close 0,1 --cell 0,1", "Cell 0,1", "It is closed."),
        ("--unbounded --moves four --steps 2 --to 0,0", "Count", "4"),
        ("--size 5x5 --along 1,1 --terms 5", "Question", "For each n below 5"),
        ("series --size 3x3 --moves four --steps 6", "Recurrence", "Term n is"),
        ("--size 3x3 --sample 2", "Recurrence", "A sample draws K uniformly"),
        ("""'["S#.","##.","..E"]' --moves four""", "Count", "0 It is finite"),
        ("--size 1e5x1e5 --moves delannoy --of traffic --memory 1G", "Method", "It would be refused"),
        ("[]", "Method", "None is needed"),
        ("align kitten sitting", "Count", "1, of score -3"),
        (
            "align AAT AT --gap-open -3",
            "Recurrence",
            "gap(x) is -1 if x is the same kind of gap, and else -3",
        ),
        ("align rabbbit rabbit --subsequences --cell 5,4", "Cell 5,4", "from(4,3) + from(4,4) = 2 + 1 = 3"),
        ("align aa é", "Table", "é 0:1 -1:1 a -1:1 -1:1 a -2:1 -2:2"),
    ],
)
def test_each_kind_of_question(explain, words, title, expected):
    assert expected in prose(explain(words)[title])


def test_a_long_computation_is_not_started(explain):
    told = explain("--size 1e6x1e6 --moves '0,1 1,0 1,1 1,2' --mod 1e9+7 --timeout 20")
    assert "Count" not in told
    assert "<- chosen" in told["Method"]


def test_one_count_takes_less_memory_than_the_atlas(explain):
    memory = explain("atlas --size 30000x30000 --moves delannoy --mod 1e9+7")["Memory"]
    assert re.search(r"\(atlas\).* GB.*\n.*\(count\).* [KM]B", memory)


@pytest.mark.parametrize("board", ["board.txt", "-", """'["S.#","...","#.E"]'"""])
def test_the_finite_questions_can_be_pasted(explain, waycount, tmp_path, board):
    drawing = "S.#\n...\n#.E\n"
    (tmp_path / "board.txt").write_text(drawing)
    told = explain(f"{board} --moves '0,1 1,0 0,-1 -1,0'", stdin=drawing)
    assert re.search(r"S1 +2 +#", told["Cycle"]) or re.search(r"S1 +\. +#\n +2", told["Cycle"])
    commands = [shlex.split(line) for line in told["Finite questions"].splitlines()]
    assert [waycount(*command[1:]).stdout for command in commands] == ["4\n", "32\n", "36\n", "4\n"]


def random_question(rng):
    rows, cols = rng.randint(1, 4), rng.randint(2, 4)
    rules = [
        *({}, {"steps": 5}, {"max_steps": 4}, {"simple": True}, {"shortest": True}, {"budget": 9}),
        *({"total_mod": 3}, {"cheapest": True}, {"breaks": 1}, {"max_turns": 2}, {"via": [[0, 1]]}),
        *({"stop_at_end": True}, {"end": "last-row"}, {"start": [[0, 0], [0, 1]]}, {"mod": 5}),
    ]
    return {
        "board": ["".join(rng.choices(".#", [6, 1], k=cols)) for _ in range(rows)],
        "costs": [[rng.randint(1, 3) for _ in range(cols)] for _ in range(rows)],
        "moves": rng.choice(
            ["right-down", "four", "forward-queen", "0,1:2 1,0 1,-1", "0,1 1,0 0,0", "1,1 0,-1 -1,0"]
        ),
        "of": rng.choice(["arrivals", "departures", "traffic"]),
        **rng.choice(rules),
        **rng.choice(rules[:1] + rules[5:]),
    }, (rng.randrange(rows), rng.randrange(cols))


def test_the_sum_and_the_method_are_those_of_the_real_atlas(ask):
    rng = random.Random(9)
    cases = [random_question(rng) for _ in range(600)]
    atlases = ask({"command": "atlas", **question} for question, _ in cases)
    explanations = ask({"command": "explain", "cell": cell, **question} for question, cell in cases)
    sums_of_several = 0
    for (question, (row, col)), atlas, explained in zip(cases, atlases, explanations, strict=True):
        if "error" in atlas:
            continue
        assert explained["method"] == atlas["method"], question
        equation = prose(sections(explained["explanation"])[f"Cell {row},{col}"])
        sides = re.split(r" mod 5| No route| It is| \w+\(x\)", equation)[0].split(" = ")
        assert sides[-1] == atlas["atlas"][row][col], (question, row, col)
        if len(sides) == 4 and "infinite" not in equation and "mod" not in question:
            terms = [term.split(" * ") for term in sides[2].split(" + ")]
            assert sum(int(term[-1]) * int(term[0] if term[1:] else 1) for term in terms) == int(sides[-1])
            sums_of_several += 1
        assert ("finite" in explained) == ("cycle" in atlas), question
    assert sums_of_several > 50


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--size 3x3 --cell 3,0", "--cell 3,0 is outside the board"),
        ("count --size 3x3 --of traffic", "--of does not go with"),
        ("align a b --size 3x3", "--size does not go with"),
        ("align a b --cell 2,0", "outside the table"),
        ("align a b --method cells", "align has no method"),
        ("--size 3x3 --moves four --method wavefront", "does not apply"),
    ],
)
def test_bad_input(waycount, words, message):
    assert message in waycount("explain", *words.split(), status=2).stderr
