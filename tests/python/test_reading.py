"""The options of the readers, as keywords."""

import numpy as np
import pytest

import waycount as wc


def test_each_gives_a_list():
    assert wc.count("..#\n...\n\n...\n...\n...\n", each=True) == [2, 6]
    with pytest.raises(wc.InputError, match="pass it to count"):
        wc.solve("..\n\n..\n", each=True)
    with pytest.raises(wc.InputError, match="an array is one"):
        wc.count([[0, 0]], each=True)


@pytest.mark.parametrize("convert", [list, np.array])
def test_numbers_are_symbols(convert):
    board = convert([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 2, -1]])
    assert wc.count(board, start_symbol=1, end_symbol=2, wall=-1, moves="four", hamiltonian=True) == 2


def test_a_zero_raises_no_warning(recwarn):
    assert wc.count([[1, 0]]) == 0
    assert len(recwarn) == 0
