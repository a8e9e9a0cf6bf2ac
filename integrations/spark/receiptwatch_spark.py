"""Scans a table of receipts on Spark, and leaves one receiptwatch profile.

Executors need receiptwatch: installed as a wheel, on their path, or shipped with spark-submit --files. Ship any
configuration, roots, schemas and contracts in that way too. Arguments after "--" go to `receiptwatch scan`, which runs
in the folder of those files.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from pyspark import RDD, SparkFiles
from pyspark.sql import SparkSession, functions

PROFILES_OF_ONE_MERGE = 64


class ReceiptwatchError(RuntimeError):
    """receiptwatch could not do its job in full."""


def program() -> list[str]:
    shipped = Path(SparkFiles.get("receiptwatch"))
    if shipped.is_file():
        return [str(shipped)]
    # A worker's path need not hold the commands of its own Python environment.
    return [sys.executable, "-m", "receiptwatch"] if find_spec("receiptwatch") else ["receiptwatch"]


def receiptwatch(arguments: Sequence[str], lines: Iterable[str] = ()) -> bytes:
    """Runs the program on `lines`, and returns what it writes. On YARN, only an executor can find shipped files."""
    command = [*program(), *arguments]
    # Files rather than pipes, which would fill up while this is still writing.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=errors, cwd=SparkFiles.getRootDirectory()
            ) as process,
        ):
            assert process.stdin is not None
            process.stdin.writelines(line.encode() + b"\n" for line in lines)
        if process.wait() != 0:
            errors.seek(0)
            raise ReceiptwatchError(f"status {process.returncode}: {errors.read().decode(errors='replace')}")
        output.seek(0)
        return output.read()


def scan_partition(flags: Sequence[str], rows: Iterable[str]) -> Iterator[bytes]:
    """Yields the partition's profile. It writes nothing, so Spark counts a retried partition once."""
    rest = iter(rows)
    first = next(rest, None)
    if first is not None:
        own = ["--profile", "-", "--output", "/dev/null", "--fail-on", "never", "--jobs", "1"]
        yield receiptwatch(["scan", "-", *own, *flags], chain([first], rest))


def merge_partition(profiles: Iterable[bytes]) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        sizes = [Path(folder, str(number)).write_bytes(profile) for number, profile in enumerate(profiles)]
        if sizes:
            yield receiptwatch(["merge", folder, "--output", "-"])


def merged(profiles: "RDD[bytes]") -> bytes:
    """Spark's own treeReduce would do the last merge on the driver."""
    while (count := profiles.getNumPartitions()) > 1:
        profiles = profiles.repartition(math.ceil(count / PROFILES_OF_ONE_MERGE)).mapPartitions(merge_partition)
    if not (whole := profiles.collect()):
        raise ReceiptwatchError("the table has no rows")
    return whole[0]


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--table", help="a table in Spark's catalog")
    source.add_argument("--path", help="files that Spark can read")
    parser.add_argument("--format", default="parquet", help="of --path (default parquet)")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE", help="for Spark's reader")
    parser.add_argument("--where", default="true", help="a SQL condition, such as dt = '2026-11-20'")
    parser.add_argument("--column", required=True, help="the column of the receipt")
    parser.add_argument("--id-column", required=True, help="the column of the row id")
    parser.add_argument("--time-column", help="the column of the arrival time")
    parser.add_argument("--by", help="the column of a segment")
    parser.add_argument("--user-column", help="the column of your own user id")
    parser.add_argument(
        "--output", required=True, help="a file on the driver, or a URL such as hdfs:///day for a folder"
    )
    parser.add_argument("scan_flags", nargs="*", help="after --, more flags for receiptwatch scan")
    return parser.parse_args(arguments)


def is_driver_in_cluster(spark: SparkSession) -> bool:
    settings = spark.sparkContext.getConf()
    # Kubernetes submits the job a second time, in client mode, inside the driver's pod.
    return (
        settings.get("spark.submit.deployMode") == "cluster"
        or settings.get("spark.kubernetes.submitInDriver") == "true"
    )


def main(arguments: Sequence[str]) -> None:
    options = parse(arguments)
    spark = SparkSession.builder.appName("receiptwatch").getOrCreate()
    is_url = "://" in options.output
    if is_driver_in_cluster(spark) and not is_url:
        raise ReceiptwatchError(
            "in cluster mode the driver's disk is lost; give --output as a URL, such as hdfs:///day"
        )
    reader = spark.read.options(**dict(option.split("=", 1) for option in options.option))
    table = reader.table(options.table) if options.table else reader.load(options.path, format=options.format)

    named = {
        "column": options.column,
        "id-column": options.id_column,
        "time-column": options.time_column,
        "by": options.by,
        "user-column": options.user_column,
    }
    columns = {flag: name for flag, name in named.items() if name}
    row = functions.struct(*(functions.col(name).alias(flag) for flag, name in columns.items()))
    lines = table.where(options.where).select(functions.to_json(row, {"ignoreNullFields": "false"}))
    flags = [f"--{flag}={flag}" for flag in columns] + ["--fragment-of", options.table or options.path]

    profiles = lines.rdd.map(lambda row: row[0]).mapPartitions(partial(scan_partition, flags + options.scan_flags))
    profile = merged(profiles)
    if is_url:
        spark.sparkContext.parallelize([profile.decode().rstrip("\n")], 1).saveAsTextFile(options.output)
    else:
        draft = Path(options.output).with_name(f".{Path(options.output).name}.tmp")
        draft.write_bytes(profile)
        draft.replace(options.output)


if __name__ == "__main__":
    main(sys.argv[1:])
