"""Builds the Debian package, for the release of Debian or Ubuntu that this machine runs."""

import gzip
import shutil
from pathlib import Path

from debian_packages import LOADED_ON_DEMAND, installed_libraries, licence_of_swift, output, package_of
from manual_page import manual_page

PROJECT = Path(__file__).resolve().parent.parent
UNITS = PROJECT / "integrations/nightly"
COMPLETIONS = {
    "bash": "usr/share/bash-completion/completions/receiptwatch",
    "zsh": "usr/share/zsh/vendor-completions/_receiptwatch",
    "fish": "usr/share/fish/vendor_completions.d/receiptwatch.fish",
}
# The timer stays off, since the job needs a configuration first.
AFTER_INSTALLING = """#!/bin/sh
set -e
if command -v systemd-sysusers >/dev/null; then systemd-sysusers receiptwatch.conf; fi
"""


def dependencies(binary: Path, scratch: Path) -> str:
    # dpkg-shlibdeps runs only in a folder that looks like a source package.
    (scratch / "debian").mkdir()
    (scratch / "tree/DEBIAN").mkdir()
    (scratch / "debian/control").touch()
    linked = output("dpkg-shlibdeps", "--warnings=0", "-O", binary, folder=scratch).removeprefix("shlibs:Depends=")
    on_demand = [package_of(installed_libraries()[name]) for name in LOADED_ON_DEMAND]
    return ", ".join([linked, *on_demand, "ca-certificates", "tzdata"])


def build_deb(binary: Path, version: str, summary: str, scratch: Path, destination: Path) -> None:
    tree = scratch / "tree"

    def write(path: str, content: str | bytes, mode: int = 0o644) -> None:
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        (tree / path).write_bytes(content.encode() if isinstance(content, str) else content)
        (tree / path).chmod(mode)

    write("usr/bin/receiptwatch", binary.read_bytes(), 0o755)
    write(
        "usr/share/man/man1/receiptwatch.1.gz", gzip.compress(manual_page(binary, version, summary).encode(), mtime=0)
    )
    for shell, path in COMPLETIONS.items():
        write(path, output(binary, "completions", shell) + "\n")
    for unit in ("receiptwatch.service", "receiptwatch.timer"):
        write(f"usr/lib/systemd/system/{unit}", (UNITS / unit).read_text().replace("/usr/local/bin/", "/usr/bin/"))
    write("usr/lib/sysusers.d/receiptwatch.conf", 'u receiptwatch - "receiptwatch" /var/lib/receiptwatch\n')
    shutil.copytree(PROJECT / "docs", tree / "usr/share/doc/receiptwatch")
    swift = "\nThe binary holds Swift's runtime and Foundation, under this licence:\n\n" + licence_of_swift()
    write("usr/share/doc/receiptwatch/copyright", (PROJECT / "LICENSE").read_text() + swift)

    fields = {
        "Package": "receiptwatch",
        "Version": version,
        "Architecture": output("dpkg", "--print-architecture"),
        "Maintainer": "The receiptwatch authors",
        "Section": "utils",
        "Priority": "optional",
        "Installed-Size": output("du", "--summarize", "--block-size=1K", tree).split()[0],
        "Depends": dependencies(tree / "usr/bin/receiptwatch", scratch),
        "Description": summary,
    }
    write("DEBIAN/control", "".join(f"{name}: {value}\n" for name, value in fields.items()))
    write("DEBIAN/postinst", AFTER_INSTALLING, 0o755)
    output("dpkg-deb", "--build", "--root-owner-group", "-Zgzip", "-z6", tree, destination)
