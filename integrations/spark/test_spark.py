"""Runs the job on a real cluster of two executors on loopback: test_spark.py BINARY WHEEL."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BINARY = Path(sys.argv.pop(1)).resolve()
WHEEL = Path(sys.argv.pop(1)).resolve()
HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parents[1] / "samples"
COLUMNS = ["--column", "receipt", "--id-column", "id", "--time-column", "received_at", "--by", "app_version"]
COLUMNS += ["--user-column", "user_id"]
ENVIRONMENT = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "127.0.0.1"}
TO_PARQUET = """
from pyspark.sql import SparkSession, functions as f
rows = SparkSession.builder.getOrCreate().read.json("rows.jsonl")
rows = rows.withColumn("received_at", f.to_timestamp("received_at"))
rows.withColumn("batch", f.floor(f.col("id") / 10)).write.partitionBy("batch").parquet("table")
"""


class SparkTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        with (SAMPLES / "changed.csv").open(newline="") as file:
            rows = [{**row, "id": int(row["id"]), "user_id": f"u{int(row['id']) % 5}"} for row in csv.DictReader(file)]
        # One partition holds no receipt at all.
        rows += [{**rows[0], "id": 2000, "receipt": None}, {**rows[0], "id": 2001, "receipt": "<html>"}]
        files = {
            "rows.jsonl": "".join(json.dumps(row) + "\n" for row in rows),
            "receiptwatch.yml": "trust: test-root.pem\nschemas: offers.json\nnow: 2026-11-22\n",
            "offers.json": '{"x-family": "apple.renewal-info", "properties": {"offerType": {"enum": [9]}}}',
            "to_parquet.py": TO_PARQUET,
        }
        for name, text in files.items():
            (cls.folder / name).write_text(text)
        shutil.copy(SAMPLES / "test-root.pem", cls.folder)
        cls.submit("--master", "local[1]", "to_parquet.py").check_returncode()

    @classmethod
    def submit(cls, *arguments):
        settings = [
            "ui.enabled=false",
            "driver.host=127.0.0.1",
            "driver.bindAddress=127.0.0.1",
            "sql.files.maxPartitionBytes=1m",
        ]
        command = [
            "spark-submit",
            *(part for setting in settings for part in ("--conf", "spark." + setting)),
            *arguments,
        ]
        return subprocess.run(command, cwd=cls.folder, env=ENVIRONMENT, capture_output=True, text=True, timeout=900)

    def run_job(self, output, script):
        (self.folder / "receiptwatch").write_text(f'#!/bin/sh\n{BINARY} "$@" || exit\n{script}\n')
        shipped = "receiptwatch,receiptwatch.yml,test-root.pem,offers.json"
        job = [HERE / "receiptwatch_spark.py", "--path", "table", *COLUMNS, "--output", output]
        return self.submit("--master", "local-cluster[2,1,1024]", "--files", shipped, *job)

    def drift(self, *arguments):
        done = subprocess.run([BINARY, "drift", *arguments, "--format", "json"], cwd=self.folder, capture_output=True)
        report = json.loads(done.stdout)
        for finding in report["findings"]:
            finding["examples"] = [example["id"] for example in finding["examples"]]
        return {key: report[key] for key in ("complete", "records", "findings", "groups", "signers")}

    def assert_equals_one_scan(self, done, profile):
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        whole = self.drift("rows.jsonl", *COLUMNS)
        self.assertEqual((whole["records"]["total"], len(whole["findings"])), (26, 3))
        self.assertEqual(self.drift(profile), whole)

    def test_the_driver_never_runs_the_binary(self):
        # Spark sets this variable only for its Python workers.
        done = self.run_job("plain.profile", 'test -n "$PYTHON_WORKER_FACTORY_SECRET"')
        self.assert_equals_one_scan(done, "plain.profile")

    def test_an_installed_wheel_writes_to_a_url(self):
        site = self.folder / "site"
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", site, WHEEL], check=True)
        settings = ["--master", "local-cluster[2,1,1024]", "--conf", f"spark.executorEnv.PYTHONPATH={site}"]
        job = [HERE / "receiptwatch_spark.py", "--path", "table", *COLUMNS, "--output", (self.folder / "day").as_uri()]
        done = self.submit(*settings, "--files", "receiptwatch.yml,test-root.pem,offers.json", *job)
        self.assert_equals_one_scan(done, "day")

    def test_a_retried_partition_counts_once(self):
        marker = self.folder / "failed-once"
        done = self.run_job("retried.profile", f"if mkdir {marker} 2>/dev/null; then exit 137; fi")
        self.assertTrue(marker.exists())
        self.assert_equals_one_scan(done, "retried.profile")

    def test_a_failed_partition_fails_the_job(self):
        done = self.run_job("failed.profile", "echo broken >&2; exit 2")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("status 2: broken", done.stdout + done.stderr)
        self.assertFalse((self.folder / "failed.profile").exists())


if __name__ == "__main__":
    unittest.main()
