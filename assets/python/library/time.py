"""A simulated clock, which counts the machine's steps and the world's ticks."""


def time() -> float:
    return _nanoseconds() / 1e9


def sleep(seconds: float, /) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _sleep(round(seconds * 1000))


monotonic = perf_counter = process_time = time
time_ns = monotonic_ns = perf_counter_ns = _nanoseconds
