"""Tests `mint` and `serve` with clients that were written for Apple's own servers, pointed at loopback.

Usage: test_clients.py BINARY
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import requests
from appstoreserverlibrary.api_client import APIError, APIException, AppStoreServerAPIClient
from appstoreserverlibrary.api_client import GetTransactionHistoryVersion as HistoryVersion
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.models.Status import Status
from appstoreserverlibrary.models.TransactionHistoryRequest import Order, ProductType, TransactionHistoryRequest
from appstoreserverlibrary.receipt_utility import ReceiptUtility
from appstoreserverlibrary.signed_data_verifier import SignedDataVerifier, VerificationException
from inapppy import AppStoreValidator, InAppPyValidationError

BINARY = os.path.abspath(sys.argv.pop(1))
APP, APP_ID, SECRET = "com.example.notes", 1500000001, "made-up"
os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1"


class Validator(AppStoreValidator):
    """The client sets Apple's address before each request, so this is the one place to change it."""

    def __init__(self, base, **options):
        self.base = base
        super().__init__(**options)

    def _change_url_by_sandbox(self):
        self.url = self.base + ("/sandbox" if self.sandbox else "") + "/verifyReceipt"


class ClientTests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        for name in ("root", "other"):
            cls.run_tool("mint", "root", "--output", name)
        command = [BINARY, "serve", "--root", "root", "--shared-secret", SECRET]
        server = subprocess.Popen(command, cwd=cls.folder, stdout=subprocess.PIPE, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.base = server.stdout.readline().split()[-1]
        assert cls.base.startswith("http://127.0.0.1:")
        root = (cls.folder / "root/root.cer").read_bytes()
        cls.verifier = SignedDataVerifier([root], False, Environment.PRODUCTION, APP, APP_ID)

    @classmethod
    def run_tool(cls, *arguments):
        return subprocess.check_output([BINARY, *arguments], cwd=cls.folder, text=True).strip()

    def api(self, prefix=""):
        key = (self.folder / "other/jws-signer.key").read_bytes()
        client = AppStoreServerAPIClient(key, "KEY", "ISSUER", APP, Environment.LOCAL_TESTING)
        client._base_url = self.base + prefix
        self.assertTrue(client._get_full_url("/").startswith(self.base))
        return client

    def control(self, method, path, body=None):
        reply = requests.request(method, f"{self.base}/control/scenarios/{path}", json=body, timeout=120)
        self.assertTrue(reply.ok, reply.text)
        return reply.json()

    def test_apples_verifier_accepts_what_is_minted_under_the_root_and_nothing_else(self):
        def mint(family, root="root"):
            return self.run_tool("mint", family, "--root", root)

        verifier = self.verifier
        self.assertEqual(verifier.verify_and_decode_signed_transaction(mint("apple.transaction")).price, 4990)
        self.assertEqual(verifier.verify_and_decode_renewal_info(mint("apple.renewal-info")).productId, "pro.monthly")
        self.assertEqual(verifier.verify_and_decode_app_transaction(mint("apple.app-transaction")).bundleId, APP)
        body = json.loads(mint("apple.notification-v2"))
        data = verifier.verify_and_decode_notification(body["signedPayload"]).data
        transaction = verifier.verify_and_decode_signed_transaction(data.signedTransactionInfo)
        utility = ReceiptUtility()
        self.assertEqual(
            utility.extract_transaction_id_from_app_receipt(mint("apple.app-receipt")), transaction.transactionId
        )
        old_receipt = mint("apple.transaction-receipt")
        self.assertEqual(
            utility.extract_transaction_id_from_transaction_receipt(old_receipt), transaction.transactionId
        )
        with self.assertRaises(VerificationException):
            verifier.verify_and_decode_signed_transaction(mint("apple.transaction", root="other"))

    def test_apples_client_pages_through_a_history(self):
        steps = [{"buy": "coins.100"}, {"buy": "pro.monthly"}, {"wait": "2 years"}]
        newest = self.control("PUT", "long", {"steps": steps})["transactions"][-1]["transaction_id"]
        request = TransactionHistoryRequest(
            sort=Order.DESCENDING, productTypes=[ProductType.AUTO_RENEWABLE], revoked=False
        )
        signed, page = [], None
        while page is None or page.hasMore:
            page = self.api().get_transaction_history(newest, page and page.revision, request, HistoryVersion.V2)
            signed += page.signedTransactions
        ids = [self.verifier.verify_and_decode_signed_transaction(each).transactionId for each in signed]
        self.assertEqual((len(set(ids)), ids[0]), (25, newest))
        info = self.api().get_transaction_info(newest).signedTransactionInfo
        self.assertEqual(self.verifier.verify_and_decode_signed_transaction(info).transactionId, newest)
        with self.assertRaises(APIException) as caught:
            self.api().get_transaction_info("1")
        self.assertEqual(caught.exception.api_error, APIError.TRANSACTION_ID_NOT_FOUND)

    def test_a_server_that_calls_back_sees_the_account_as_its_notification_does(self):
        test, seen = self, []

        class BillingServer(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                notification = test.verifier.verify_and_decode_notification(body["signedPayload"])
                renewal = test.verifier.verify_and_decode_renewal_info(notification.data.signedRenewalInfo)
                groups = test.api().get_all_subscription_statuses(renewal.originalTransactionId).data
                seen.append((notification.rawNotificationType, groups[0].lastTransactions[0].status))
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), BillingServer) as billing:
            threading.Thread(target=billing.serve_forever, daemon=True).start()
            scenario = {
                "notify": f"http://127.0.0.1:{billing.server_port}/",
                "grace-period": "16 days",
                "steps": [{"buy": "pro.monthly"}, "fail-billing"],
            }
            self.control("PUT", "lapsing", scenario)
            sent = self.control("POST", "lapsing/clock", {"advance": "4 months"})["notifications"]
            billing.shutdown()
        self.assertEqual([each["status"] for each in sent], [204] * 3)
        expected = [
            ("DID_FAIL_TO_RENEW", Status.BILLING_GRACE_PERIOD),
            ("GRACE_PERIOD_EXPIRED", Status.BILLING_RETRY),
            ("EXPIRED", Status.EXPIRED),
        ]
        self.assertEqual(seen, expected)

    def test_a_verify_receipt_client_falls_back_to_the_sandbox(self):
        receipt = self.control("PUT", "tester", {"environment": "sandbox", "steps": [{"trial": "pro.monthly"}]})[
            "receipt"
        ]
        answer = Validator(self.base, auto_retry_wrong_env_request=True).validate(receipt, SECRET)
        self.assertEqual(answer["latest_receipt_info"][0]["is_trial_period"], "true")
        calls = self.control("GET", "tester/requests")["requests"]
        self.assertEqual([call["environment"] for call in calls], ["production", "sandbox"])
        with self.assertRaises(InAppPyValidationError) as caught:
            Validator(self.base, sandbox=True).validate(receipt, "wrong")
        self.assertEqual(caught.exception.raw_response, {"status": 21004})

    def test_a_hundred_clients_have_their_own_scenarios_stubs_and_requests(self):
        def client(number):
            name, renewals = f"client-{number}", number % 5
            stub = {"path": "/verifyReceipt", "body": json.dumps({"status": 21100 + number}), "times": 1}
            receipt = self.control("PUT", name, {"stubs": [stub], "steps": [{"buy": "pro.monthly"}]})["receipt"]
            validator = Validator(self.base + (f"/scenarios/{name}" if number % 2 else ""))
            everybody.wait()
            stubbed = validator.post_json({"receipt-data": receipt})["status"]
            self.control("POST", f"{name}/steps", ["renew"] * renewals)
            listed = len(validator.validate(receipt, SECRET)["latest_receipt_info"])
            return stubbed, listed, self.control("GET", f"{name}/requests")["count"]

        everybody = threading.Barrier(100, timeout=120)
        with ThreadPoolExecutor(100) as pool:
            results = list(pool.map(client, range(100)))
        self.assertEqual(results, [(21100 + number, 1 + number % 5, 2) for number in range(100)])


if __name__ == "__main__":
    unittest.main()
