"""The sizes of problem that `core` accepts."""

MAX_POINTS = 50_000
MAX_KERNEL_POINTS = 5_000
