"""Compares what a frozen save showed when it was made with what it shows today."""


def contains(shown, frozen):
    """Later releases may add fields, and nothing else."""
    if isinstance(frozen, dict):
        return all(key in shown and contains(shown[key], value) for key, value in frozen.items())
    if isinstance(frozen, list):
        return len(shown) == len(frozen) and all(map(contains, shown, frozen))
    return shown == frozen
