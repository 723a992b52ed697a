"""Keeps a sample of a long sweep among the quick tests. `pytest -m slow` runs the rest of it."""

import pytest


def sampled(cases, *, one_in):
    """Return the cases for `parametrize`, with all but one in so many marked as slow."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]), marks=pytest.mark.slow if index % one_in else ()
        )
        for index, case in enumerate(cases)
    ]
