"""Our errors, when another library raises them again."""

import pickle

import pytest

from civicgames import IllegalAction, PackError, RecordError, Refusal, SetupError
from civicgames.research import SimulationError
from civicgames.testing import ContractError

REFUSAL = Refusal("no", "No.", seat=1)


@pytest.mark.parametrize(
    "error",
    [
        IllegalAction(REFUSAL),
        SetupError("No."),
        PackError("No.", "mine.toml"),
        RecordError("No.", step=3, refusal=REFUSAL),
        SimulationError("No.", 3, "{}"),
        ContractError("secrecy", "No."),
    ],
    ids=lambda error: type(error).__name__,
)
def test_an_error_that_is_sent_home_and_given_to_its_own_class_is_unchanged(error):
    again = type(error)(pickle.loads(pickle.dumps(error)))
    assert (type(again), str(again), vars(again)) == (type(error), str(error), vars(error))
