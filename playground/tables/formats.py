"""Tells a file's format from its bytes, and hands it to the reader of that format."""

import io
import re
from dataclasses import replace
from itertools import islice

import chardet

from ..messages import SCENE_FORMAT
from ..text.wording import quote
from .delimited import read_delimited
from .grid import MAX_MEGABYTES, MEGABYTE, Grid, TooLarge
from .learning_formats import is_arff, is_libsvm, read_arff, read_libsvm
from .workbooks import read_workbook

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# A table of numbers has too few letters to tell one code page from another.
_USUAL_CODE_PAGE = "cp1252"
_SAMPLE_LINES = 200
_SAMPLE_LINE_LENGTH = 20_000

_SAVE_AS_CSV = "Save the table as CSV."
_FROM_R = "In R, save the table with write.csv."
# How a file begins, what it then is, and the way out.
_UNREAD_FORMATS = [
    (rb"MATLAB \d", "a MATLAB file", "In MATLAB, save the table as CSV with writematrix."),
    (rb"# Created by Octave.*\n# name", "an Octave file", "Save the table with csvwrite."),
    (rb"RD[ABX][23]\n|X\n\0\0\0", "an R data file", _FROM_R),
    (
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ",
        "a compressed file, such as an R data file (.rds, .RData) or a .gz",
        f"{_FROM_R} Otherwise, unpack it first.",
    ),
    (rb'(\xef\xbb\xbf)?\s*(\{\s*"[^"]*"\s*:|\[\s*[\[{])', "a JSON file", _SAVE_AS_CSV),
    (rb"\xd0\xcf\x11\xe0", "an old xls workbook, or one with a password", _SAVE_AS_CSV),
    (rb"(?s)PK.{28}mimetypeapplication/vnd.oasis", "an OpenDocument file", _SAVE_AS_CSV),
    (rb"\x89HDF", "an HDF5 file", _SAVE_AS_CSV),
    (rb"\x93NUMPY", "a NumPy file", "Save the table with numpy.savetxt."),
    (rb"PAR1\x15", "a Parquet file", _SAVE_AS_CSV),
    (rb"\$FL[23]@", "an SPSS file", _SAVE_AS_CSV),
    (rb"<stata_dta>", "a Stata file", _SAVE_AS_CSV),
    (rb"%PDF-", "a PDF file", "Copy the table's cells, and paste them."),
]


def read_grid(
    data: bytes,
    sheet: str | None = None,
    *,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Grid:
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise TooLarge(
            f"This table is larger than {MAX_MEGABYTES} MB. "
            "Keep only the columns that you need, or a sample of the rows."
        )
    _refuse_unread_formats(data[:1000])
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, sheet)
    if encoding is not None:
        try:
            return _read_text(data.decode(encoding), delimiter)
        except (LookupError, UnicodeError):
            raise ValueError(
                f"This file is not text in the encoding {quote(encoding)}. Choose another."
            ) from None
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, _USUAL_CODE_PAGE),
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise ValueError(f"This is not a CSV, TSV or xlsx file. {_SAVE_AS_CSV}")
    grid = _read_text(data.decode(encoding, errors="replace"), delimiter)
    is_certain = encoding in _UNICODE or data.isascii()
    return grid if is_certain else replace(grid, assumed_encoding=encoding)


def _refuse_unread_formats(start: bytes) -> None:
    if SCENE_FORMAT.encode() in start[:40]:
        raise ValueError("This is a scene file. Open it under Share, beside the plane.")
    for signature, name, way_out in _UNREAD_FORMATS:
        if re.match(signature, start):
            raise ValueError(f"This is {name}, which the playground does not read. {way_out}")


def _read_text(text: str, delimiter: str | None) -> Grid:
    # Fixed-width exports pad with NULs.
    lines = io.StringIO(text.removeprefix("\ufeff").replace("\0", ""), newline=None)
    filled = islice(filter(str.strip, lines), _SAMPLE_LINES)
    sample = [line[:_SAMPLE_LINE_LENGTH] for line in filled]
    lines.seek(0)
    if is_arff(lines.getvalue()):
        return read_arff(lines)
    if is_libsvm(sample):
        return read_libsvm(lines)
    return read_delimited(lines, sample, delimiter)
