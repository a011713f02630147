"""Packs the wheel, and is pip's build backend (PEP 517). It needs only the standard library.

Usage: backend.py EXTENSION FOLDER, as `make wheel` runs it.
"""

from __future__ import annotations

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[2]
NAME = "tsume-" + re.findall(r"AC_INIT\(\[tsume\], \[(.*?)\]", (TOP / "configure.ac").read_text("utf-8"))[0]
TAG = "cp39-abi3-" + re.sub(r"[-.]", "_", sysconfig.get_platform())


def metadata() -> bytes:
    return f"""Metadata-Version: 2.1
Name: tsume
Version: {NAME.partition("-")[2]}
Summary: Solves and audits shogi mate problems (tsume shogi)
License: MIT
Requires-Python: >=3.9
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

{(TOP / "doc/packages.md").read_text("utf-8")}""".encode()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def dependencies(extension: Path) -> list[tuple[str, str]]:
    """The name and path of each shared library that a user's machine may lack."""
    listing = subprocess.run(["ldd", extension], stdout=subprocess.PIPE, text=True, check=False).stdout
    return re.findall(r"(lib(?:jansson|utf8proc)\.so\S*) => (/.*) \(", listing)


def pack(extension: Path, folder: Path) -> None:
    info = f"{NAME}.dist-info"
    files = {f"tsume/{path.name}": path.read_bytes() for path in sorted((HERE / "tsume").iterdir()) if path.is_file()}
    files["tsume/_library.abi3.so"] = extension.read_bytes()
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: tsume\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode()
    files[f"{info}/LICENSE"] = (TOP / "LICENSE").read_bytes()
    for name, path in dependencies(extension):
        files[f"tsume/{name}"] = Path(path).read_bytes()
        library = name.partition(".")[0]
        if (notice := Path(f"/usr/share/doc/{library}-dev/copyright")).exists():
            files[f"{info}/LICENSE.{library}"] = notice.read_bytes()
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{NAME}-{TAG}.whl", "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


def make(target: str, folder: str) -> None:
    if not (TOP / "configure").exists():
        subprocess.run(["autoreconf", "--install"], cwd=TOP, check=True)
    # The library has no use for the line editor.
    settings = [f"PYTHON={sys.executable}", "EDIT_CFLAGS= ", "EDIT_LIBS= ", "--disable-dependency-tracking"]
    subprocess.run([TOP / "configure", "--quiet", *settings], cwd=folder, check=True)
    subprocess.run(["make", "-s", f"-j{os.cpu_count() or 1}", target], cwd=folder, check=True)


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        make("wheel", folder)
        return Path(shutil.copy(Path(folder, "python", f"{NAME}-{TAG}.whl"), wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        make("distdir", folder)
        Path(folder, NAME, "PKG-INFO").write_bytes(metadata())
        with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
            archive.add(Path(folder, NAME), NAME)
    return f"{NAME}.tar.gz"


if __name__ == "__main__":
    pack(Path(sys.argv[1]), Path(sys.argv[2]))
