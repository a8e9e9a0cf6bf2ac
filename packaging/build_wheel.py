"""Builds the wheel, with the libraries that the binary needs and their licences."""

import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

from debian_packages import LOADED_ON_DEMAND, installed_libraries, licence_of, licence_of_swift, package_of

PROJECT = Path(__file__).resolve().parent.parent


def tool(name: str, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", name, *arguments], check=True, stdout=subprocess.DEVNULL)


def write_metadata(folder: Path, version: str, summary: str) -> None:
    folder.mkdir()
    headers = [
        "Metadata-Version: 2.1",
        "Name: receiptwatch",
        f"Version: {version}",
        f"Summary: {summary}",
        "Requires-Python: >=3.8",
        "Provides-Extra: parquet",
        'Requires-Dist: duckdb-cli>=1.3; extra == "parquet"',
    ]
    (folder / "METADATA").write_text("\n".join(headers) + "\n")
    tag = f"py3-none-linux_{platform.machine()}"
    (folder / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: receiptwatch\nRoot-Is-Purelib: false\nTag: {tag}\n")
    (folder / "entry_points.txt").write_text("[console_scripts]\nreceiptwatch = receiptwatch.__main__:main\n")


def write_licences(folder: Path, bundled: list[Path]) -> None:
    installed = {library.name: library for library in installed_libraries().values()}
    # auditwheel puts a hash into the name of each library that it copies.
    originals = [installed[re.sub(r"-[0-9a-f]{8}(?=[.-])", "", library.name)] for library in bundled]
    originals += [installed_libraries()[name] for name in LOADED_ON_DEMAND]
    # The distribution's copyright files refer to these for the full text.
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    shutil.copy(PROJECT / "LICENSE", folder)
    (folder / "swift").write_text(licence_of_swift(), encoding="utf-8")
    for package in {package_of(library) for library in originals}:
        (folder / package).write_text(licence_of(package), encoding="utf-8")


def build_wheel(binary: Path, version: str, summary: str, scratch: Path, destination: Path) -> None:
    tree, metadata = scratch / "tree", f"receiptwatch-{version}.dist-info"
    package = Path(shutil.copytree(PROJECT / "packaging/python/receiptwatch", tree / "receiptwatch"))
    for name in ("bin", "lib"):
        (package / name).mkdir()
    own_binary = shutil.copy(binary, package / "bin")
    subprocess.run(["patchelf", "--set-rpath", "$ORIGIN/../lib", own_binary], check=True)
    for name in LOADED_ON_DEMAND:
        shutil.copy(installed_libraries()[name], package / "lib" / name)
    write_metadata(tree / metadata, version, summary)

    tool("wheel", "pack", tree, "--dest-dir", scratch)
    tool("auditwheel", "repair", "--wheel-dir", scratch / "repaired", *scratch.glob("*.whl"))
    tool("wheel", "unpack", *scratch.glob("repaired/*.whl"), "--dest", scratch / "unpacked")
    repaired = scratch / "unpacked" / f"receiptwatch-{version}"
    write_licences(repaired / metadata / "licenses", sorted(repaired.glob("receiptwatch.libs/*")))
    tool("wheel", "pack", repaired, "--dest-dir", destination)
