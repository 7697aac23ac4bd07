"""The sizes of problem that `core` accepts."""

MAX_POINTS = 50_000
MAX_KERNEL_POINTS = 5_000
MAX_CLASSES = 5
MIN_WEIGHT, MAX_WEIGHT = 1e-12, 1e12  # of a point, unless it is 0
