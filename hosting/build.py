"""Builds the static site in site/: python -m hosting.build"""

import fcntl
import hashlib
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from hosting.opening import recorded_opening
from playground.real_data import DATA_FILES

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
SITE = ROOT / "site"
CACHE = ROOT / ".site_cache"
PINS = HERE / "site-requirements.txt"
PLOTLY_JS = ("plotly", "package_data/plotly.min.js")

PYODIDE = ROOT / "node_modules" / "pyodide"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
STANDARD_LIBRARY = "python_stdlib.zip"
PYODIDE_PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")

TYPES = shutil.ignore_patterns("*.d.ts", "*.d.mts")
# Most of NumPy's wheel is for testers, compilers and type checkers.
NEVER_RUN = shutil.ignore_patterns(
    "__pycache__", "tests", "bin", "f2py", "include", "_examples", "*.pyi", "*.pxd", "*.a"
)


@contextmanager
def fresh_site() -> Iterator[Path]:
    """The site, built again if a source has changed. Other builds wait until the block ends."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        stamp, wanted = SITE / "build.txt", _fingerprint(_sources())
        if not stamp.exists() or stamp.read_text() != wanted:
            shutil.rmtree(SITE, ignore_errors=True)
            _build()
            stamp.write_text(wanted)
        yield SITE


def _build() -> None:
    shutil.copytree(HERE / "site", SITE, ignore=TYPES)
    shutil.copytree(ROOT / "ui" / "stage", SITE / "stage", ignore=TYPES)
    _copy(_installed(*PLOTLY_JS), SITE / "plotly.min.js")
    for name in PYODIDE_FILES:
        _copy(PYODIDE / name, SITE / "pyodide" / name)
    for theme in ("light", "dark"):
        (SITE / f"opening-{theme}.json").write_text(recorded_opening(dark=theme == "dark"))
    with TemporaryDirectory() as scratch:
        packages, standard_library = Path(scratch, "packages"), Path(scratch, "stdlib")
        _gather_packages(packages)
        shutil.unpack_archive(PYODIDE / STANDARD_LIBRARY, standard_library)
        subprocess.run(["node", HERE / "precompile.js", packages, standard_library], check=True)
        _zip(packages, SITE / "packages.zip")
        _zip(standard_library, SITE / "pyodide" / STANDARD_LIBRARY)


def _gather_packages(folder: Path) -> None:
    shutil.copytree(_wheels(), folder, ignore=NEVER_RUN)
    for source in _our_python():
        _copy(source, folder / source.relative_to(ROOT))
    for package, name in DATA_FILES:
        _copy(_installed(package, name), folder / package / name)


def _wheels() -> Path:
    """The pinned wheels, unpacked. They are downloaded once."""
    folder = CACHE / f"wheels-{_fingerprint([PINS])}"
    if not folder.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        wheels = ["--only-binary=:all:", *PYODIDE_PLATFORM, f"--requirement={PINS}"]
        subprocess.run([*pip, *wheels, f"--target={folder}"], check=True)
    return folder


def _our_python() -> list[Path]:
    shared = [*(ROOT / "core").rglob("*.py"), *(ROOT / "playground").rglob("*.py")]
    shared += (ROOT / "playground" / "sharing" / "exports").glob("*.html")
    tables = ROOT / "playground" / "tables"  # only the Streamlit app reads uploads
    return [file for file in shared if tables not in file.parents]


def _sources() -> list[Path]:
    copied = [_installed(*file) for file in (PLOTLY_JS, *DATA_FILES)]
    own = [*_our_python(), *_files(ROOT / "ui" / "stage"), *_files(HERE)]
    return [PYODIDE / "package.json", *copied, *(file for file in own if file.suffix != ".pyc")]


def _installed(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{name}")))


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _fingerprint(files: Iterable[Path]) -> str:
    digest = hashlib.blake2b(digest_size=8)
    for file in sorted(files):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _zip(folder: Path, target: Path) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))


def main() -> None:
    with fresh_site():
        print("The site is in site/. To see it: python3 -m http.server -b 127.0.0.1 -d site")


if __name__ == "__main__":
    main()
