import gc
import weakref

from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st

from civicgames.core import Log
from civicgames.core.base.cache import (
    cached,
    cached_fold,
    cached_items,
    cached_lookup,
    cached_per_owner,
)


@frozen
class Owner:
    name: str = ""


def test_a_bounded_cache_drops_the_least_recently_used():
    calls = []
    square = cached(lambda number: calls.append(number) or number**2, size=2)
    assert [square(number) for number in (1, 2, 1, 3, 1, 2)] == [1, 4, 1, 9, 1, 4]
    assert calls == [1, 2, 3, 2]


def test_each_owner_has_its_own_cache_and_takes_it_along_when_freed():
    @cached_per_owner(size=4)
    def derived(owner, suffix):
        return Owner(owner.name + suffix)

    one, other = Owner("a"), Owner("b")
    assert derived(one, "!") is derived(one, "!")
    assert derived(other, "!") == Owner("b!")
    results = [weakref.ref(derived(owner, "!")) for owner in (one, other)]
    del one
    gc.collect()
    assert [result() for result in results] == [None, Owner("b!")]


def test_a_new_owner_at_the_address_of_a_freed_one_gets_its_own_result():
    name_of = cached_per_owner(lambda owner: owner.name)
    assert [name_of(Owner(str(number))) for number in range(50)] == list(map(str, range(50)))


@given(st.lists(st.tuples(st.integers(0, 50), st.integers())))
def test_a_fold_gives_the_same_on_any_branch_in_any_order(steps):
    owner, logs = Owner(), [Log()]
    for parent, item in steps:
        logs.append(logs[parent % len(logs)].add(item))
    for log in [*logs, *reversed(logs)]:
        assert cached_items(owner, log) == tuple(log)
        total = cached_fold(owner, "sum", tuple(log), lambda old, new: (old or 0) + sum(new))
        assert total == sum(log)


def test_a_lookup_remembers_until_it_is_full():
    calls = []
    square = cached_lookup(lambda number: calls.append(number) or number**2, size=2)
    assert [square(number) for number in (1, 2, 1, 3, 3, 1)] == [1, 4, 1, 9, 9, 1]
    assert calls == [1, 2, 3, 1]
