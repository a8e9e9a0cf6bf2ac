"""Holds Package.swift to the imports in the code, so that the manifest shows the architecture.

The compiler lets a module import whatever its dependencies depend on, so it does not notice an undeclared import.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
IMPORT = re.compile(r"^\s*(?:@\w+\s+|(?:public|package|internal)\s+)*import\s+(\w+)", re.MULTILINE)

# What a module must not reach, even through another. docs/development.md says why.
JUDGES = ["ReceiptDrift", "ReceiptCatalog", "ReceiptReconcile", "ReceiptFixtures"]
OUT_OF_REACH = {
    **{judge: {"ReceiptScan", "ReceiptHistory", "ReceiptReports"} for judge in JUDGES},
    "ReceiptWatchKit": {"ReceiptDumps", "ReceiptProfile", "ReceiptConfig", "ReceiptHTTP", "ReceiptMint", "ReceiptXML"},
}


def read_manifest() -> tuple[dict[str, set[str]], dict[str, Path]]:
    """Each target's declared dependencies, and the folder of each target that is written in Swift."""
    # The fuzzer's target is in the manifest only under this variable.
    environment = {**os.environ, "RECEIPTWATCH_FUZZ": "1"}
    manifest = json.loads(subprocess.check_output(["swift", "package", "dump-package"], cwd=PROJECT, env=environment))
    declared, folders = {}, {}
    for target in manifest["targets"]:
        name = target["name"]
        declared[name] = {dependency["byName"][0] for dependency in target["dependencies"]}
        if target["type"] in ("regular", "executable", "test"):
            usual_folder = f"{'Tests' if target['type'] == 'test' else 'Sources'}/{name}"
            folders[name] = PROJECT / target.get("path", usual_folder)
    return declared, folders


def reach(module: str, declared: dict[str, set[str]]) -> set[str]:
    return declared[module].union(*(reach(dependency, declared) for dependency in declared[module]))


def faults() -> Iterator[str]:
    declared, folders = read_manifest()
    for module, folder in folders.items():
        imported = set()
        for file in sorted(folder.rglob("*.swift")):
            ours = set(IMPORT.findall(file.read_text(encoding="utf-8"))) & declared.keys()
            imported |= ours
            for other in sorted(ours - declared[module]):
                yield f"{file.relative_to(PROJECT)}: imports {other}, which Package.swift does not declare for {module}"
        for other in sorted(declared[module] - imported):
            yield f"Package.swift: {module} declares {other}, and never imports it"
        for other in sorted(reach(module, declared) & OUT_OF_REACH.get(module, set())):
            yield f"Package.swift: {module} must not depend on {other}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
