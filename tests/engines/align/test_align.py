import json
import math
import random
from collections import Counter

import pytest

TIES = ["--match", 0, "--mismatch", 0, "--gap", 0]


def delannoy(n):
    return sum(math.comb(n, k) ** 2 * 2**k for k in range(n + 1))


def bases(seed, length):
    return "".join(random.Random(seed).choices("ACGT", k=length))


def reply(waycount, *args):
    return json.loads(waycount("align", *args, "--format", "json").stdout)


@pytest.mark.parametrize(
    ("args", "count"),
    [
        (["rabbbit", "rabbit", "--subsequences"], 3),  # LeetCode 115
        (["PLEASANTLY", "MEANLY", "--mod", 134217727], 4),  # Rosalind CTEA
        (["Größe der Straße", "Grosse Strassen"], 20),
        (["A" * 200, "C" * 200, *TIES], delannoy(200)),
        (["A" * 300, "A" * 150, "--subsequences"], math.comb(300, 150)),
        (["A" * 9, "A" * 5, "--gap-open", -5], 6),
        (["", ""], 1),
        (["ab", "", "--subsequences"], 1),
        (["", "ab", "--subsequences"], 0),
    ],
)
def test_counts(waycount, args, count):
    assert waycount("align", *args, "--verify").stdout == f"{count}\n"


def test_random_dna_counts_past_64_bits(waycount):
    strings = bases(1, 600), bases(2, 600)
    exact = int(reply(waycount, *strings, "--verify")["count"])
    assert exact > 2**64
    assert int(reply(waycount, *strings, "--mod", "2^64")["count"]) == exact % 2**64
    assert float(reply(waycount, *strings, "--approx")["count"]) == pytest.approx(exact, rel=1e-10)


def test_ten_thousand_bases_fit_a_small_cap(waycount):
    got = reply(waycount, bases(1, 10_000), bases(2, 10_000), "--memory", "20M")
    # The edit distance of random DNA is a little over half its length.
    assert -5400 < got["score"] < -5000


def test_alignments_in_every_format(waycount):
    def listed(form):
        return waycount("align", "a,", "€", "--first", 9, "--format", form).stdout

    assert listed("text") == "a,\n€-\n\na,\n-€\n"
    assert json.loads(listed("list")) == [["a,", "€-"], ["a,", "-€"]]
    assert json.loads(listed("json")) == {
        "routes": json.loads(listed("list")),
        "method": "trace",
        "score": -2,
    }
    assert listed("csv") == 'alignment,a,b\n0,a,€\n0,",",\n1,a,\n1,",",€\n'


def test_the_last_of_very_many(waycount):
    got = reply(waycount, "A" * 40, "C" * 40, *TIES, "--nth", delannoy(40) - 1)
    assert got["routes"] == [["-" * 40 + "A" * 40, "C" * 40 + "-" * 40]]


def test_samples_are_uniform_and_repeat(waycount):
    args = ["AAA", "CCC", *TIES, "--sample", 100 * delannoy(3), "--seed", 3]
    drawn = reply(waycount, *args)["routes"]
    assert drawn == reply(waycount, *args)["routes"]
    times = Counter(map(tuple, drawn))
    assert len(times) == delannoy(3)
    freedom = len(times) - 1
    assert sum((n - 100) ** 2 / 100 for n in times.values()) < freedom + 4 * math.sqrt(2 * freedom)


@pytest.mark.parametrize(
    "content",
    [
        b"kitten",
        b"kitten\r\n",
        b">cat\nkit\nten\n",
        b"\xef\xbb\xbf; a comment\r\n\r\n>cat 1\r\nkit ten\r\n\r\n",
        ">cat\nkitten\n".encode("utf-16"),
    ],
)
def test_files(waycount, tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    done = waycount("align", "--files", "a", "-", "--first", 1, stdin="sitting\n")
    assert (done.stdout, done.stderr) == ("kitten-\nsitting\n", "")


def test_one_fasta_file_may_hold_both_and_extra_records_are_noted(waycount, tmp_path):
    (tmp_path / "all.fa").write_text(">a\nab\n>b\nba\n>c\nzz\n")
    done = waycount("align", "--files", "all.fa")
    assert done.stdout == "3\n"
    assert "line 5" in done.stderr


def test_json_requests(waycount):
    requests = [
        {"id": 7, "command": "align", "a": "ab", "b": "ba", "gap_open": -2},
        {"id": 8, "command": "align", "a": "ab", "b": "b", "nth": 0},
        {"command": "align", "a": "ab"},
        {"command": "align", "a": "-", "b": "x", "files": True},
    ]
    printed = waycount("batch", stdin="\n".join(map(json.dumps, requests))).stdout
    counted, listed, lone, piped = map(json.loads, printed.splitlines())
    assert counted == {"id": 7, "count": "1", "method": "trace", "score": -2}
    assert (listed["id"], listed["routes"]) == (8, [["ab", "-b"]])
    assert "two strings" in lone["error"]["message"]
    assert "standard input" in piped["error"]["message"]


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["ab"], 2, "two strings"),
        (["a", "b", "c"], 2, "quote a string"),
        (["a\udcffb", "b"], 2, "string A, character 2: the byte 0xff is not valid UTF-8"),
        (["a", "\udced\udca0\udc80"], 2, "string B, character 1: the byte 0xed"),
        (["a", "\udcc0\udc80"], 2, "not valid UTF-8"),
        (["--files", "latin.fa", "one.fa"], 2, "latin.fa, line 2, column 3"),
        (["--files", "one.fa"], 2, "holds one sequence"),
        (["--files", "empty", "one.fa"], 2, "is empty"),
        (["--files", "missing", "one.fa"], 1, "missing"),
        (["aaaa", "bbbb", "--gap", "-1e18"], 2, "overflow"),
        (["a", "b", "--subsequences", "--gap", 1], 2, "no scores"),
        (["ab", "ba", "--nth", 3], 2, "past the last alignment"),
        (["a", "b", "--subsequences", "--sample", 1], 2, "no alignments"),
        (["a", "b", "--first", 1, "--mod", 7], 2, "drop --mod"),
        (["a", "b", "--first", 1, "--format", "npy"], 2, ".npy"),
        (["a", "b", "--method", "letters"], 2, "does not apply"),
        (["a", "b", "--steps", 1], 2, "does not take"),
        (["A" * 500, "C" * 500, *TIES, "--sample", 1, "--memory", "4M"], 3, "over the cap"),
        (["A" * 20_000, "C" * 20_000, *TIES, "--timeout", 0.05], 3, "--timeout"),
    ],
)
def test_refusals(waycount, tmp_path, args, status, message):
    (tmp_path / "latin.fa").write_bytes(b">x\nGr\xf6sse\n")
    (tmp_path / "one.fa").write_text(">x\nACGT\n")
    (tmp_path / "empty").touch()
    done = waycount("align", *args, status=status)
    assert message in done.stderr
    assert done.stdout == ""
