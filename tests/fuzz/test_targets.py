"""A few seconds of what the fuzzer does for ten minutes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.targets import examples, survive

EXAMPLES = examples()


@pytest.mark.parametrize("target", EXAMPLES)
def test_the_fuzzer_starts_from_input_that_is_accepted(target):
    assert any(survive(target, example) for example in EXAMPLES[target])


@pytest.mark.parametrize("target", EXAMPLES)
@given(data=st.data())
def test_spoilt_input_gives_a_result_or_a_clear_refusal(target, data):
    good = data.draw(st.sampled_from(EXAMPLES[target]))
    start = data.draw(st.integers(0, len(good)))
    survive(
        target, good[:start] + data.draw(st.binary(max_size=4)) + good[start + data.draw(st.integers(0, 4)) :]
    )
