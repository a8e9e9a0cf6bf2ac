"""Scans a table of receipts on Spark, and leaves one receiptwatch profile on the driver.

Ship the binary, and any configuration, roots, schemas and contracts, with spark-submit --files. Arguments after "--"
go to `receiptwatch scan`, which runs in the folder of those files.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from pyspark import SparkFiles
from pyspark.sql import SparkSession, functions


class ReceiptwatchError(RuntimeError):
    """receiptwatch could not do its job in full."""


def receiptwatch(arguments: Sequence[str], lines: Iterable[str] = ()) -> bytes:
    """Runs the shipped binary on `lines`, and returns what it writes."""
    command = [SparkFiles.get("receiptwatch"), *arguments]
    # Files rather than pipes, which would fill up while this is still writing.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=errors, cwd=Path(command[0]).parent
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


def merge(*profiles: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for number, profile in enumerate(profiles):
            Path(folder, str(number)).write_bytes(profile)
        return receiptwatch(["merge", folder, "--output", "-"])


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
    parser.add_argument("--output", required=True, type=Path, help="where the profile goes, on the driver")
    parser.add_argument("scan_flags", nargs="*", help="after --, more flags for receiptwatch scan")
    return parser.parse_args(arguments)


def main(arguments: Sequence[str]) -> None:
    options = parse(arguments)
    spark = SparkSession.builder.appName("receiptwatch").getOrCreate()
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
    draft = options.output.with_name(f".{options.output.name}.tmp")
    # With no rows there is nothing to reduce and the job fails, so an empty table is never green.
    draft.write_bytes(profiles.treeReduce(merge))
    draft.replace(options.output)


if __name__ == "__main__":
    main(sys.argv[1:])
