"""Every benchmark but the two long ones: `make bench`, or `make bench FLAGS="solvers site"`."""

import os
import platform
import subprocess
import sys

PARTS = ("solvers", "browser", "site", "load")

print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
for part in sys.argv[1:] or PARTS:
    print(f"## {part}\n", flush=True)
    # A process each, so that none inherits another's caches or memory.
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
