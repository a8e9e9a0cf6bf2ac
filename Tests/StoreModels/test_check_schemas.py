"""Shows that the check notices gaps, by making some in a copy of the schemas.

Usage: test_check_schemas.py SCHEMAS LIBRARIES
"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).with_name("check_schemas.py")
SCHEMAS, LIBRARIES = Path(sys.argv.pop(1)), Path(sys.argv.pop(1))


class CheckTests(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.schemas = self.scratch / "schemas"
        shutil.copytree(SCHEMAS, self.schemas)

    def replace(self, name: str, old: str, new: str) -> None:
        file = self.schemas / name
        self.assertIn(old, file.read_text())
        file.write_text(file.read_text().replace(old, new))

    def leave_out(self, entry: str) -> None:
        with (self.schemas / "left-out.toml").open("a") as file:
            file.write(f"\n[[left-out]]\n{entry}\n")

    def check(self, libraries: Path = LIBRARIES) -> tuple[int, list[str]]:
        done = subprocess.run([sys.executable, "-B", CHECK, self.schemas, libraries], capture_output=True, text=True)
        return done.returncode, done.stdout.splitlines()

    def test_a_field_of_apple(self) -> None:
        self.replace("apple/transaction.json", '"refundAmount"', '"other"')
        gap = "apple.transaction field advancedCommerceInfo.items[].refunds[].refundAmount"
        self.assertEqual(self.check(), (1, [f"lacking: {gap}"]))

    def test_an_inherited_field(self) -> None:
        self.replace("apple/server-api.json", '\n    "signedRenewalInfo":', '\n    "other":')
        self.assertEqual(self.check(), (1, ["lacking: apple.server-api field signedRenewalInfo"]))

    def test_a_value_behind_a_reference(self) -> None:
        self.replace("apple/server-api.json", '"TIMED_OUT", ', "")
        paths = ["notificationHistory[].sendAttempts[]", "sendAttempts[]"]
        lines = [f"lacking: apple.server-api value {path}.sendAttemptResult=TIMED_OUT" for path in paths]
        self.assertEqual(self.check(), (1, lines))

    def test_a_field_of_google(self) -> None:
        self.replace("google/voided-purchase.json", '"voidedQuantity"', '"other"')
        self.assertEqual(self.check(), (1, ["lacking: google.voided-purchase field voidedQuantity"]))

    def test_a_value_of_google(self) -> None:
        self.replace("google/subscription-v2.json", '"SUBSCRIPTION_STATE_PAUSED"', '"OTHER"')
        gap = "google.subscription-v2 value subscriptionState=SUBSCRIPTION_STATE_PAUSED"
        self.assertEqual(self.check(), (1, [f"lacking: {gap}"]))

    def test_a_type(self) -> None:
        self.replace(
            "apple/app-transaction.json", '"appAppleId": {"type": "integer"}', '"appAppleId": {"type": "string"}'
        )
        self.assertEqual(self.check(), (1, ["lacking: apple.app-transaction type appAppleId=integer"]))

    def test_a_whole_model(self) -> None:
        self.replace("left-out.toml", '"apple model ConsumptionRequestV1",', "")
        self.assertEqual(self.check(), (1, ["lacking: apple model ConsumptionRequestV1"]))

    def test_a_gap_that_is_left_out_passes(self) -> None:
        self.replace("apple/server-api.json", '"imageState"', '"other"')
        self.leave_out('gaps = ["apple.server-api field imageIdentifiers[].imageState"]\nreason = "A test."')
        self.assertEqual(self.check(), (0, []))

    def test_a_stale_entry_fails(self) -> None:
        self.leave_out('gaps = ["apple.transaction field price"]\nreason = "A test."')
        self.assertEqual(self.check(), (1, ["stale in left-out.toml: apple.transaction field price"]))

    def test_an_entry_needs_a_reason(self) -> None:
        self.leave_out('what = "Something"')
        self.assertEqual(self.check(), (2, []))

    def test_missing_libraries_are_no_pass(self) -> None:
        self.assertEqual(self.check(self.scratch), (2, []))


if __name__ == "__main__":
    unittest.main()
