"""Writes the man page from the binary's own help, so that the two cannot differ."""

import re
from pathlib import Path

from debian_packages import output


def verbatim(text: str) -> str:
    escaped = text.replace("\\", "\\e").replace("-", "\\-")
    return ".nf\n" + "".join(f"\\&{line}\n" for line in escaped.splitlines()) + ".fi\n"


def manual_page(binary: Path, version: str, summary: str) -> str:
    overview = output(binary, "--help")
    page = f'.TH RECEIPTWATCH 1 "" "receiptwatch {version}"\n.SH NAME\nreceiptwatch \\- {summary}\n'
    page += ".SH DESCRIPTION\n" + verbatim(overview) + ".SH COMMANDS\n"
    for command in re.findall(r"^  ([a-z]+(?: [a-z]+)?)  +[A-Z]", overview, re.MULTILINE):
        page += f'.SS "{command}"\n' + verbatim(output(binary, *command.split(), "--help"))
    return page + ".SH SEE ALSO\nThe manual is in /usr/share/doc/receiptwatch.\n"
