"""Rate limits, as buckets of tokens."""

import time
from collections import OrderedDict


class Rate:
    """Allows each key a burst, and after that so many a second."""

    _MAX_KEYS = 10_000

    def __init__(self, burst: int, a_second: float) -> None:
        self._burst, self._a_second = burst, a_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, key: str = "", now: float | None = None) -> bool:
        now = time.monotonic() if now is None else now
        tokens, then = self._buckets.pop(key, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._a_second)
        allowed = tokens >= 1
        self._buckets[key] = tokens - allowed, now
        if len(self._buckets) > self._MAX_KEYS:
            self._buckets.popitem(last=False)
        return allowed
