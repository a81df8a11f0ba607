import pickle
import re

import pytest

from ikkan.text.lazy import lazy_pattern


def test_a_pattern_is_compiled_only_when_it_is_used():
    broken = lazy_pattern("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")


def test_it_keeps_its_flags_in_another_process():
    pattern = pickle.loads(pickle.dumps(lazy_pattern(b"a.", re.IGNORECASE)))
    assert pattern.findall(b"Ab ac") == [b"Ab", b"ac"]
