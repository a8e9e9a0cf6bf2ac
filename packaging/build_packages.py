"""Builds the wheel and the .deb: build_packages.py BINARY FOLDER"""

import os
import sys
import tempfile
from pathlib import Path

from build_deb import build_deb
from build_wheel import build_wheel
from debian_packages import output

SUMMARY = "finds changes and faults in app stores' receipts and catalogs"


def main(binary: Path, destination: Path) -> None:
    os.umask(0o022)
    destination.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        stripped = Path(scratch, "receiptwatch")
        output("strip", "-o", stripped, binary)
        version = output(stripped, "--version").split()[-1]
        for build in (build_wheel, build_deb):
            build(stripped, version, SUMMARY, Path(tempfile.mkdtemp(dir=scratch)), destination)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
