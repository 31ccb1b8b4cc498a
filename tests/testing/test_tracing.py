import sys

import pytest

from civicgames.testing.tracing import untraced


@pytest.mark.parametrize(("module", "paused"), [("hypothesis.internal", True), ("bdb", False)])
def test_only_the_tracer_of_hypothesis_is_paused_and_it_returns_after_an_error(module, paused):
    def tracer(frame, event, argument):
        return None

    tracer.__module__, before = module, sys.gettrace()
    sys.settrace(tracer)
    try:
        with pytest.raises(LookupError) as caught, untraced():
            raise LookupError(sys.gettrace())
        after = sys.gettrace()
    finally:
        sys.settrace(before)
    assert caught.value.args == (None if paused else tracer,)
    assert after is tracer
