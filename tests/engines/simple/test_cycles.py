"""Cycles and long strips through the fronts, against published sequences."""

import json
import math
import shlex
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import pytest

import waycount as package

PRIME = 10**9 + 7


@pytest.mark.parametrize(
    ("question", "terms"),
    [
        ({"size": "nxn", "n": "1..7"}, [0, 1, 13, 213, 9349, 1222363, 487150371]),  # OEIS A140517
        (
            {"size": "4xn", "n": "1..6", "wrap": "rows", "hamiltonian": True},
            [1, 6, 22, 82, 306, 1142],
        ),  # A003699
        ({"size": "6xn", "n": "4..6", "moves": "knight", "hamiltonian": True}, [0, 8, 9862]),  # A175881
    ],
    ids=["polygons", "cylinders", "knights"],
)
def test_published_cycles(question, terms):
    question = {"moves": "four", "cycles": True, **question}
    assert package.series(**question) == terms
    with ThreadPoolExecutor(2) as pool:
        assert package.series(**question, executor=pool) == terms


def test_polygons_of_the_whole_lattice():
    # OEIS A002931 counts them up to translation, and each has as many cells as moves.
    through_a_cell = package.series(unbounded=True, moves="four", cycles=True, via=(0, 0), steps=12)
    assert through_a_cell[4::2] == [4 * 1, 6 * 2, 8 * 7, 10 * 28, 12 * 124]


def test_an_executor_joins_the_residues_of_cycles():
    question = {"size": (9, 9), "moves": "four", "cycles": True}
    with ThreadPoolExecutor(2) as pool:
        assert package.count(**question, executor=pool) == 2318527339461265


def test_drawn_ends_are_open_cells(waycount):
    request = {"command": "routes", "board": ["S.", ".E"], "moves": "four", "cycles": True}
    reply = json.loads(waycount("batch", stdin=json.dumps(request)).stdout)
    assert reply["routes"] == [[[0, 0], [0, 1], [1, 1], [1, 0], [0, 0]]]


def test_cycles_are_explained_and_drawn(waycount):
    question = ["--size", "4x4", "--moves", "four", "--cycles"]
    assert "213" in waycount("explain", *question).stdout
    picture = waycount("draw", *question, "--sample", "1").stdout
    assert "Cycles through each cell" in "".join(ET.fromstring(picture).itertext())


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("count --from 0,0", "no --from or --to"),
        ("count --max-turns 4", "built only with"),
        ("count --weight 2", "built only with"),
        ("atlas --of arrivals", "--of traffic"),
        ("atlas --of departures", "--of traffic"),
        ("series --along 1,1 --terms 2", "--steps or --n"),
    ],
)
def test_a_refusal_names_its_cause(waycount, args, words):
    assert (
        words in waycount(*shlex.split(args), "--size", "4x4", "--moves", "four", "--cycles", status=2).stderr
    )


def test_a_route_to_its_own_start_gets_a_hint(waycount):
    done = waycount("count", "--size", "4x4", "--moves", "four", "--simple", "--from", "1,1", "--to", "1,1")
    assert done.stdout == "1\n"
    assert "--cycles" in done.stderr


@pytest.mark.parametrize("modulus", [PRIME, 10**8, 2**64])
def test_vast_strips_have_their_closed_forms(modulus):
    n = 10**18
    assert package.count(size=(2, n), moves="four", simple=True, mod=modulus) == pow(2, n - 1, modulus)
    assert package.count(size=(n, 2), moves="four", cycles=True, mod=modulus) == math.comb(n, 2) % modulus
    assert package.count(size=(3, n), moves="four", cycles=True, hamiltonian=True, mod=modulus) == pow(
        2, n // 2 - 1, modulus
    )
    # The middle row is shut from 10 to n - 11, so a route crosses it before or after.
    shut = f"not (r = 1 and 10 <= c < {n - 10})"
    assert package.count(size=(3, n), where=shut, mod=modulus) == 2 * math.comb(11, 2)


def test_tours_are_listed_without_a_count():
    for rule in ({}, {"cycles": True}):
        side = 30 if rule else 31
        tour = next(package.routes(size=(side, side), moves="four", hamiltonian=True, timeout=60, **rule))
        assert len(set(tour)) == side * side
