"""Makes a class as a folder or a zip, from a dict of paths and contents.

A path that ends in / is an empty folder.
"""

import io
import zipfile
from pathlib import Path

import pytest

# The option that marks only the quickest function.
QUICK = ("--task", "has_revealed_mine")


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_zip(files, name="class"):
    Path(f"{name}.zip").write_bytes(zipped(files))
    return f"{name}.zip"


def as_folder(files, name="class"):
    for inner, content in files.items():
        path = Path(name, inner)
        if inner.endswith("/"):
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def under(wrapper, files):
    return {wrapper + name: content for name, content in files.items()}


either_form = pytest.mark.parametrize("download", [as_zip, as_folder])
