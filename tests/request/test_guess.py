"""`guess`, on sequences whose recurrences are known."""

import json
import math
import random
from fractions import Fraction

import pytest

import waycount as package

FIBONACCI = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144]


@pytest.mark.parametrize(
    ("term", "order", "degree", "growth"),
    [
        (lambda n: math.comb(2 * n, n) // (n + 1), 1, 1, 4),
        (math.factorial, 1, 1, math.inf),
        (lambda n: Fraction(1, math.factorial(n)), 1, 1, 0),
        (lambda n: (-3) ** n + 10**30 * 2**n, 2, 0, 3),
        (lambda n: n * n // 4, 4, 0, 1),
        (lambda n: 7 if n < 2 else 5**n, 3, 0, 5),
        (
            lambda n: sum(math.comb(n, k) ** 2 * math.comb(n + k, k) ** 2 for k in range(n + 1)),
            2,
            3,
            17 + 12 * 2**0.5,
        ),
    ],
    ids=["catalan", "factorial", "reciprocal", "powers", "quarter-squares", "late-start", "apery"],
)
def test_known_sequences_are_found_and_extended(term, order, degree, growth):
    found = package.guess(map(term, range(30)), terms=60)
    assert (found.order, found.degree) == (order, degree)
    assert found.growth == pytest.approx(growth, rel=1e-6)
    assert found.series == list(map(term, range(60)))


def test_random_recurrences_are_found_again():
    draw = random.Random(1)
    for _ in range(30):
        order, degree, first = draw.randint(1, 5), draw.randint(0, 2), draw.randint(-5, 5)
        factors = [
            [draw.randint(1, 10 ** draw.randint(1, 25)) for _ in range(degree + 1)] for _ in range(order)
        ]
        terms = {first + i: draw.randint(1, 99) for i in range(order)}
        for n in range(first + order, first + 50):
            terms[n] = sum(
                c * n**k * terms[n - 1 - i] for i, row in enumerate(factors) for k, c in enumerate(row)
            )
        found = package.guess({n: terms[n] for n in range(first, first + 40)}, terms=50)
        assert found.series == list(terms.values())


@pytest.mark.parametrize(
    "terms",
    [
        FIBONACCI[:-1],
        [*FIBONACCI, 233, 377, 611],
        [int(math.isqrt(n) ** 2 == n) for n in range(62)],
        [0] * 30 + [1],
    ],
    ids=["too-few", "last-is-wrong", "squares", "zeros"],
)
def test_no_false_recurrence(waycount, terms):
    assert package.guess(terms) is None
    done = waycount("guess", str(terms))
    assert done.stdout == "none\n"
    assert "to spare" in done.stderr


def test_terms_of_any_length_pass_through_python():
    assert package.guess([10**5000 * 2**n for n in range(12)], terms=13).series[-1] == 10**5000 * 2**12


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{n} {term}\n" for n, term in enumerate(FIBONACCI)),
        "\ufeff# A000045\r\n\r\n" + "".join(f"{n}\t{term} # note\r\n" for n, term in enumerate(FIBONACCI)),
        "n,count\n" + "".join(f"{n},{term}\n" for n, term in enumerate(FIBONACCI)),
        "".join(f"{n},{term},\n" for n, term in enumerate(FIBONACCI)),
        "\n".join(map(str, FIBONACCI)),
        "1, 1, 2, 3, 5, 8,\n13, 21, 34, 55, 89, 144, ...",
        json.dumps(list(map(str, FIBONACCI))),
    ],
    ids=["b-file", "comments", "csv", "last-commas", "column", "list", "json"],
)
def test_terms_as_people_save_them(waycount, tmp_path, text):
    (tmp_path / "terms.txt").write_bytes(text.encode())
    done = waycount("guess", "terms.txt", "--terms", "13")
    assert done.stdout.splitlines()[-1] == "12 233"
    assert "guess" in done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 1\n2 1\n4 3\n", "line 3"),
        ("# b\n1 1\n2 infinite\n", "line 3"),
        ("1 1\n2 1.5e3\n", "exact"),
        ("1 1\n2 1\n3 2 7\n", "line 3"),
        ("1 1 1\n2 1 1\n2 2 1\n", "three numbers"),
        ('1,10\n2,100\n3,"1,000"\n4,"10,000"\n5,"100,000"\n', "line 3"),
        ("# nothing\n", "no terms"),
    ],
)
def test_bad_terms_are_named(waycount, text, words):
    assert words in waycount("guess", "-", stdin=text, status=2).stderr


def test_json_has_its_keys_in_order(waycount):
    reply = json.loads(
        waycount("batch", stdin=json.dumps({"command": "guess", "sequence": FIBONACCI})).stdout
    )
    assert list(reply)[:4] == ["order", "degree", "coefficients", "confirmed"]
    assert reply["coefficients"] == [["1"], ["-1"], ["-1"]]
    assert reply["guess"] == "a(n) = a(n-1) + a(n-2)"
