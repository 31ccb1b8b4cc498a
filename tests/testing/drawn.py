"""What a test would be given by a strategy, and what Hypothesis prints when it fails."""

from hypothesis import HealthCheck, Phase, given, settings

AS_SHIPPED = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=[]
)


def examples(strategy, count=100):
    """What a test would be given. The one health check that reads a clock is left out."""
    found = []

    @settings(
        AS_SHIPPED,
        max_examples=count,
        phases=[Phase.generate],
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


def reproduced(error):
    """The names that the Python printed with a failure defines."""
    scope = {}
    exec(next(note for note in error.__notes__ if note.startswith("# To reproduce")), scope)
    return scope
