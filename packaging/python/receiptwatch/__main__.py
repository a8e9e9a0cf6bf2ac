"""Puts the binary in this process's place."""

import os
import sys
import sysconfig
from pathlib import Path

# The bundled libcurl knows only the first, which is Debian's.
CERTIFICATE_FILES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem"]


def main() -> None:
    # The extra `parquet` installs duckdb beside this command, and the environment need not be active.
    folders = [os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")]
    os.environ["PATH"] = os.pathsep.join(folders)
    for path in filter(os.path.exists, CERTIFICATE_FILES):
        os.environ.setdefault("SSL_CERT_FILE", path)
    os.execv(Path(__file__).with_name("bin") / "receiptwatch", ["receiptwatch", *sys.argv[1:]])


if __name__ == "__main__":
    main()
