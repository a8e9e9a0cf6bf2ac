"""Asks this machine, which must be Debian or one of its kin, where its libraries come from."""

import re
import subprocess
from pathlib import Path

# The program loads these only when it needs them, so no tool finds them in the binary.
LOADED_ON_DEMAND = ["libcurl.so.4", "libmicrohttpd.so.12", "libarchive.so.13"]


def output(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.check_output(command, text=True, cwd=folder).strip()


def installed_libraries() -> dict[str, Path]:
    """Each by the name under which it is loaded."""
    listed = re.findall(r"^\s*(\S+) .* => (\S+)$", output("/sbin/ldconfig", "-p"), re.MULTILINE)
    return {name: Path(path).resolve() for name, path in reversed(listed)}


def package_of(library: Path) -> str:
    # dpkg may know it under /lib or under /usr/lib.
    return output("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}").split(":")[0]


def licence_of(package: str) -> str:
    source = output("dpkg-query", "--show", "--showformat", "${source:Package} ${source:Version}", package)
    text = Path("/usr/share/doc", package, "copyright").read_text(encoding="utf-8")
    return f"Built by the distribution from its source package {source}.\n\n{text}"


def licence_of_swift() -> str:
    """Swift's runtime and Foundation are linked into the binary."""
    runtime = re.findall(r'"runtimeResourcePath": "(.*)"', output("swiftc", "-print-target-info"))[0]
    return (Path(runtime).parents[1] / "share/swift/LICENSE.txt").read_text(encoding="utf-8")
