"""Prints receiptwatch's costs beside their floors and beside other tools: bench.py BINARY FOLDER [PART...]."""

import base64
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import jsonschema_rs
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.signed_data_verifier import SignedDataVerifier
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ec import ECDSA
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, load_pem_private_key

BINARY = Path(sys.argv[1]).resolve()
os.chdir(sys.argv[2])
ROUNDS = 7

# A child starts with its parent's peak memory, so a small process stands between.
PEAK = (
    "import os,sys;_,s,use=os.wait4(os.posix_spawn(sys.argv[1],sys.argv[1:],{}),0);print(use.ru_maxrss);sys.exit(s>0)"
)


def cpu_seconds():
    uses = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(use.ru_utime + use.ru_stime for use in uses)


def timed(work, records=1, clock=cpu_seconds):
    """A measure, which is a function that does the work once and gives the seconds for each record."""

    def measure():
        began = clock()
        work()
        return (clock() - began) / records

    return measure


def in_turn(measures):
    """The median of each measure. They take turns, since a shared machine's speed changes from minute to minute."""
    rounds = [{label: measure() for label, measure in measures.items()} for _ in range(ROUNDS)]
    return {label: statistics.median(seconds[label] for seconds in rounds) for label in measures}


def run(*arguments):
    return subprocess.run([BINARY, *arguments], check=True, capture_output=True).stdout


def scan_flags(name, jobs):
    return ["scan", name, "--trust", "roots.pem", "--jobs", str(jobs), "--output", "/dev/null"]


def scan(name, *flags, jobs=1, records=1, clock=cpu_seconds):
    return timed(lambda: run(*scan_flags(name, jobs), *flags), records, clock)


def peak_megabytes(flags):
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", PEAK, BINARY, *flags]))
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def bare_verify(algorithm):
    def measure():
        table = subprocess.run(["openssl", "speed", "-seconds", "1", algorithm], capture_output=True, text=True).stdout
        heading, row = (line.split() for line in table.strip().splitlines()[-2:])
        return 1 / float(row[heading.index("verify/s") - len(heading)])

    return measure


def each(name, work, most=None):
    lines = Path(name).read_text().splitlines()[:most]
    return timed(lambda: all(work(line) is not False for line in lines) or sys.exit(f"{name} was refused"), len(lines))


def compare(title, name, floor, others):
    own = scan(name, records=len(Path(name).read_text().splitlines()))
    costs = in_turn(dict([floor, ("receiptwatch scan", own), *others]))
    for label, seconds in costs.items():
        print(f"| {title} | {label} | {seconds * 1e6:,.0f} | {seconds / costs[floor[0]]:.2f} |", flush=True)


def throughput():
    print("| Input | Work | µs a record | Times the floor |\n|---|---|--:|--:|")
    few = "".join(Path("receipts.txt").read_text().splitlines(keepends=True)[:1000]).encode()
    loop = timed(lambda: subprocess.run(["./pkcs7_loop", "roots.pem"], input=few, check=True), 1000)
    compare(
        "PKCS#7", "receipts.txt", ("A bare RSA-2048 verify", bare_verify("rsa2048")), [("`PKCS7_verify` in C", loop)]
    )

    roots = [
        root.public_bytes(Encoding.DER) for root in x509.load_pem_x509_certificates(Path("roots.pem").read_bytes())
    ]
    apple = SignedDataVerifier(roots, False, Environment.PRODUCTION, "com.example.notes", 1500000001)
    library = each("transactions.txt", apple.verify_and_decode_signed_transaction, 500)
    compare(
        "JWS",
        "transactions.txt",
        ("A bare P-256 verify", bare_verify("ecdsap256")),
        [("`app-store-server-library`", library)],
    )

    validator = jsonschema_rs.validator_for(json.loads(run("schema", "show", "apple.verify-response")))
    database = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
    query = "SELECT json_structure(json), count(*) FROM read_ndjson_objects('responses.jsonl') GROUP BY 1"
    others = [
        (
            "`json.loads` and `jsonschema-rs`",
            each("responses.jsonl", lambda line: validator.is_valid(json.loads(line))),
        ),
        ("DuckDB's `json_structure`", timed(lambda: database.sql(query).fetchall(), 10_000)),
    ]
    compare("JSON", "responses.jsonl", ("Python's `json.loads`", each("responses.jsonl", json.loads)), others)


def layouts():
    """The same receipts as they come in real dumps, each against one receipt a line."""
    receipts = Path("receipts.txt").read_text().split()
    rows = {
        "CSV with a time and an id": ("id,at,receipt\n", lambda n, text: f"{n},2026-11-01 08:00:00,{text}\n"),
        "JSON Lines with `\\/`": (
            "",
            lambda n, text: json.dumps({"id": n, "at": 1793520000, "receipt": text}).replace("/", "\\/") + "\n",
        ),
        "Log lines": ("", lambda n, text: f"INFO id={n} at=2026-11-01T08:00:00Z receipt={text}\n"),
        "CSV with `+` turned to space": (
            "id,at,receipt\n",
            lambda n, text: f"{n},2026-11-01,{text.replace('+', ' ')}\n",
        ),
    }
    measures = {"plain": scan("receipts.txt")}
    for number, (label, (header, row)) in enumerate(rows.items()):
        Path(f"layout-{number}.txt").write_text(header + "".join(row(n, text) for n, text in enumerate(receipts)))
        measures[label] = scan(f"layout-{number}.txt", "--time-column", "at", "--id-column", "id")
    Path("files").mkdir(exist_ok=True)
    for n, text in enumerate(receipts):
        Path(f"files/{n}.txt").write_text(text)
    figures = in_turn(measures | {"One file each": scan("files")})
    plain = figures.pop("plain")
    print("\n| PKCS#7 receipts as | Times one a line |\n|---|--:|")
    for label, seconds in figures.items():
        print(f"| {label} | {seconds / plain:.2f} |")


def scale():
    Path("large.txt").write_bytes(Path("receipts.txt").read_bytes() * 10)
    products = [{"productID": f"coins.{n}", "type": "Consumable", "displayPrice": "0.99"} for n in range(10_000)]
    Path("store.storekit").write_text(json.dumps({"version": {"major": 4}, "products": products}, indent=2))
    Path("server.csv").write_text("id,type,price\n" + "".join(f"coins.{n},consumable,0.99\n" for n in range(10_000)))
    drift = ["drift", "--history", "year.db", "--now", "2026-11-08", "--format", "html"]
    catalog = ["catalog", "check", "--store", "store.storekit", "--server", "server.csv"]
    seconds = in_turn(
        {
            "one thread": scan("large.txt", jobs=1, clock=time.monotonic),
            "two threads": scan("large.txt", jobs=2, clock=time.monotonic),
            "long": scan("purchases-1000.txt"),
            "short": scan("purchases-100.txt"),
            "drift": timed(lambda: run(*drift), clock=time.monotonic),
            "catalog": timed(lambda: run(*catalog), clock=time.monotonic),
        }
    )
    small, large = (peak_megabytes(scan_flags(name, 2)) for name in ("receipts.txt", "large.txt"))
    figures = {
        "Two threads against one, on 100,000 receipts": f"{seconds['one thread'] / seconds['two threads']:.2f} times",
        "Peak memory on 10,000 and 100,000 receipts": f"{small:.0f} and {large:.0f} MB",
        "Receipts of 1,000 purchases against 100": f"{seconds['long'] / seconds['short']:.1f} times",
        "`drift` to HTML over a year of history": f"{seconds['drift']:.2f} s",
        "`catalog check` of 10,000 products": f"{seconds['catalog']:.2f} s",
    }
    Path("large.txt").unlink()
    print("\n| Case | Result |\n|---|--:|", *(f"| {case} | {figure} |" for case, figure in figures.items()), sep="\n")


def write_million(name, record):
    """A million distinct purchases in random order, and a faultless ledger for them."""
    template = json.loads(base64.urlsafe_b64decode(Path("transactions.txt").read_text().split(".", 2)[1] + "=="))
    ids = random.Random(1).sample(range(10**14, 9 * 10**14), 1_000_000)
    with Path(name).open("w") as dump:
        for number in ids:
            own = {
                "transactionId": str(number),
                "originalTransactionId": str(number),
                "webOrderLineItemId": str(number),
            }
            dump.write(record(template | own) + "\n")
    rows = (f"{number},u{number},{template['productId']},{template['expiresDate']},\n" for number in sorted(ids))
    Path("ledger.csv").write_text("transaction_id,user_id,product_id,expires_at,revoked_at\n" + "".join(rows))


def signer():
    """Signs as Apple does, under the keys of a new test root."""
    shutil.rmtree("root", ignore_errors=True)
    run("mint", "root", "--output", "root")
    header = run("mint", "apple.transaction", "--root", "root").split(b".")[0]
    key = load_pem_private_key(Path("root/jws-signer.key").read_bytes(), None)

    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    def sign(payload):
        signed = header + b"." + encoded(json.dumps(payload).encode())
        halves = decode_dss_signature(key.sign(signed, ECDSA(SHA256())))
        return (signed + b"." + encoded(b"".join(half.to_bytes(32, "big") for half in halves))).decode()

    return sign


def reconcile():
    """One run each, since a million records even the noise out."""
    print("\n| A million records and ledger rows | `scan` | `reconcile` | Times the scan | Peak memory |")
    print("|---|--:|--:|--:|--:|")
    for label, record in (("Signed transactions", signer()), ("The same, decoded", json.dumps)):
        write_million("million.txt", record)
        shared = ["million.txt", "--trust", "root/root.pem", "--now", "2026-11-08", "--output", "/dev/null"]
        began = cpu_seconds()
        run("scan", *shared)
        scanned = cpu_seconds()
        peak = peak_megabytes(["reconcile", *shared, "--ledger", "ledger.csv"])
        scan_cost, own_cost = scanned - began, cpu_seconds() - scanned
        print(f"| {label} | {scan_cost:.0f} s | {own_cost:.0f} s | {own_cost / scan_cost:.1f} | {peak:.0f} MB |")
    Path("million.txt").unlink()


for part in sys.argv[3:] or ("throughput", "layouts", "scale", "reconcile"):
    globals()[part]()
