"""Runs a command against a mock of both stores' catalog APIs on loopback: store_mock.py MISHAP COMMAND.

The mock verifies every token. It writes its keys to key.p8 and account.json, its address to the command's ORIGIN, and
a line for each request to requests.log. If API_DESCRIPTIONS names a folder, each reply is checked against the stores'
own descriptions there.
"""

import base64
import json
import os
import re
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import jsonschema
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa, utils

MISHAP = sys.argv[1]
APPLE_KEY = ec.generate_private_key(ec.SECP256R1())
GOOGLE_KEY = rsa.generate_private_key(65537, 2048)
PAGE = 2
PLACES = {"USA": "USD", "DEU": "EUR", "JPN": "JPY"}
LOG = []
TOKENS = []


def resource(kind, name, related=None, **attributes):
    links = {key: {"data": {"type": to, "id": target}} for key, (to, target) in (related or {}).items()}
    return {"type": kind, "id": name, "attributes": attributes, **({"relationships": links} if links else {})}


def price(kind, point, place, amount, **attributes):
    related = {"territory": ("territories", place), point: (point + "s", f"{place}-{amount}")}
    return resource(kind, f"{place}-{amount}", related, **attributes)


def apple_lists():
    def subscription(place, amount, **attributes):
        return price("subscriptionPrices", "subscriptionPricePoint", place, amount, **attributes)

    def one_time(place, amount):
        return price("inAppPurchasePrices", "inAppPurchasePricePoint", place, amount, startDate=None)

    def introductory(place, mode, duration):
        offer = price("subscriptionIntroductoryOffers", "subscriptionPricePoint", place, "100")
        return offer | {"attributes": {"offerMode": mode, "duration": duration, "numberOfPeriods": 1}}

    discount = {"offerMode": "PAY_AS_YOU_GO", "duration": "ONE_MONTH"}
    places = [resource("territories", place, currency=currency) for place, currency in PLACES.items()]
    return {
        "/v1/apps": [
            resource("apps", "8", bundleId="com.example.notes.mac"),
            resource("apps", "1", bundleId="com.example.notes"),
        ],
        "/v1/apps/1/inAppPurchasesV2": [
            resource("inAppPurchases", str(n), productId=f"coins.{n}", inAppPurchaseType="CONSUMABLE", state="APPROVED")
            for n in range(10, 15)
        ],
        "/v1/apps/1/subscriptionGroups": [resource("subscriptionGroups", "21", referenceName="Pro")],
        "/v1/subscriptionGroups/21/subscriptions": [
            resource(
                "subscriptions",
                "30",
                productId="pro.monthly",
                state="APPROVED",
                subscriptionPeriod="ONE_MONTH",
                groupLevel=1,
                familySharable=False,
            )
        ],
        "/v1/subscriptions/30/prices": [
            subscription("USA", "3.99", startDate=None, preserved=True),
            subscription("USA", "4.99", startDate="2025-01-01", preserved=False),
            subscription("USA", "0.49", startDate="2025-02-01", planType="MONTHLY"),
            subscription("USA", "5.99", startDate="2099-01-01"),
            subscription("DEU", "5.49", startDate=None),
        ],
        "/v1/subscriptions/30/introductoryOffers": [
            introductory("USA", "FREE_TRIAL", "ONE_WEEK"),
            introductory("JPN", "PAY_UP_FRONT", "ONE_MONTH"),
            introductory("DEU", "FREE_TRIAL", "ONE_WEEK"),
        ],
        "/v1/subscriptions/30/promotionalOffers": [
            resource("subscriptionPromotionalOffers", "50", offerCode="half", numberOfPeriods=3, **discount)
        ],
        "/v1/subscriptions/30/winBackOffers": [
            resource("winBackOffers", "60", offerId="back", periodCount=2, **discount)
        ],
        "/v1/subscriptions/30/planAvailabilities": [
            resource("subscriptionPlanAvailabilities", "40", planType="UPFRONT")
        ],
        "/v1/subscriptionPlanAvailabilities/40/availableTerritories": places,
        "/v1/inAppPurchasePriceSchedules/10/manualPrices": [one_time("USA", "0.99")],
        "/v1/inAppPurchasePriceSchedules/10/automaticPrices": [one_time("JPN", "150")],
        "/v1/inAppPurchaseAvailabilities/10/availableTerritories": places[:1],
        "/v2/appAvailabilities/1/territoryAvailabilities": [
            resource("territoryAvailabilities", place, {"territory": ("territories", place)}, available=place != "JPN")
            for place in PLACES
        ],
    }


APPLE_SINGLES = {
    "/v1/apps/1/appAvailabilityV2": {"type": "appAvailabilities", "id": "1"},
    "/v2/inAppPurchases/10/iapPriceSchedule": {"type": "inAppPurchasePriceSchedules", "id": "10"},
    "/v2/inAppPurchases/10/inAppPurchaseAvailability": {"type": "inAppPurchaseAvailabilities", "id": "10"},
}


def google_lists():
    money = {"currencyCode": "USD", "units": "4", "nanos": 990000000}
    plans = [
        {
            "basePlanId": name,
            "state": state,
            "autoRenewingBasePlanType": {"billingPeriodDuration": period},
            "regionalConfigs": [{"regionCode": "US", "price": money, "newSubscriberAvailability": True}],
        }
        for name, state, period in [("monthly", "ACTIVE", "P1M"), ("weekly", "INACTIVE", "P1W")]
    ]
    option = {"purchaseOptionId": "buy", "state": "ACTIVE", "buyOption": {"legacyCompatible": True}}
    app = {"packageName": "com.example.notes"}
    phases = [
        {"duration": "P1W", "recurrenceCount": 1, "regionalConfigs": [{"regionCode": "US", "free": {}}]},
        {"duration": "P1M", "recurrenceCount": 2, "regionalConfigs": [{"regionCode": "US", "relativeDiscount": 0.5}]},
    ]
    offer = {**app, "productId": "pro", "offerId": "start", "phases": phases, "targeting": {"acquisitionRule": {}}}
    return {
        "subscriptionOffers": [
            {**offer, "basePlanId": "monthly", "state": "ACTIVE"},
            {**offer, "basePlanId": "weekly", "state": "DRAFT"},
        ],
        "subscriptions": [{**app, "productId": "pro", "basePlans": plans}],
        "oneTimeProducts": [{**app, "productId": f"coins.{n}", "purchaseOptions": [option]} for n in range(5)],
    }


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def description(name):
    folder = os.environ.get("API_DESCRIPTIONS")
    return json.loads((Path(folder) / name).read_text()) if folder else None


APPLE_API = description("app-store-connect-openapi-subset.json")
GOOGLE_API = description("google-play-discovery-subset.json")


def check_apple(path, query, reply):
    if APPLE_API:
        operation = APPLE_API["paths"][re.sub(r"/\d+(?=/|$)", "/{id}", path)]["get"]
        allowed = {parameter["name"]: parameter["schema"] for parameter in operation["parameters"]}
        for name, (value,) in query.items():
            if name != "cursor":
                jsonschema.validate(int(value) if name == "limit" else value.split(","), allowed[name])
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.Draft4Validator({**schema, "components": APPLE_API["components"]}).validate(without_nulls(reply))


def check_google(value, schema):
    schema = GOOGLE_API["schemas"].get(schema.get("$ref"), schema)
    assert value in schema.get("enum", [value]), value
    types = {"object": dict, "array": list, "string": str, "integer": int, "number": float, "boolean": bool}
    assert isinstance(value, types[schema["type"]])
    for key, item in value.items() if isinstance(value, dict) else []:
        check_google(item, schema["properties"][key])
    for item in value if isinstance(value, list) else []:
        check_google(item, schema["items"])


def claims_of(token):
    header, claims, signature = (base64.urlsafe_b64decode(part + "==") for part in token.split("."))
    signed = token.rpartition(".")[0].encode()
    if json.loads(header)["alg"] == "ES256":
        halves = (int.from_bytes(half, "big") for half in (signature[:32], signature[32:]))
        APPLE_KEY.public_key().verify(utils.encode_dss_signature(*halves), signed, ec.ECDSA(hashes.SHA256()))
        assert json.loads(header)["kid"] == "KEY"
    else:
        GOOGLE_KEY.public_key().verify(signature, signed, padding.PKCS1v15(), hashes.SHA256())
    return json.loads(claims)


def is_early(claims):
    """Under `clock-behind`, the store's clock is 30 seconds behind this machine's."""
    return MISHAP == "clock-behind" and claims["iat"] > time.time() - 30


def requests_left():
    """Of Apple's hourly quota. Under `quota-spent`, it comes back when the file `clock` says that an hour is over."""
    if MISHAP == "quota-spent" and int(Path("clock").read_text()) < 3600:
        return 0
    return (21 if MISHAP == "quota-low" else 3500) - len(LOG)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        claims = claims_of(form["assertion"][0])
        assert form["grant_type"] == ["urn:ietf:params:oauth:grant-type:jwt-bearer"]
        assert claims["aud"] == ORIGIN + "/token" and claims["scope"].endswith("/androidpublisher")
        if is_early(claims):
            return self.reply(400, {"error": "invalid_grant"})
        return self.reply(200, {"access_token": f"ya29.granted.{len(LOG)}", "expires_in": 3599})

    def do_GET(self):
        path, query = urlsplit(self.path).path, parse_qs(urlsplit(self.path).query)
        token = self.headers["Authorization"].removeprefix("Bearer ")
        is_google, is_late = path.startswith("/androidpublisher"), "cursor" in query or "pageToken" in query
        LOG.append({"path": path, "issued": None if is_google else claims_of(token)["iat"]})
        TOKENS.append(token)
        is_withdrawn = MISHAP == "token-withdrawn" and len(LOG) > 1 and token == TOKENS[0]
        if MISHAP == "unauthorized" or is_withdrawn or (not is_google and is_early(claims_of(token))):
            return self.reply(401, {"errors": [{"status": "401", "code": "NOT_AUTHORIZED"}]})
        if requests_left() == 0:
            return self.reply(429, {"errors": [{"status": "429", "code": "RATE_LIMIT_EXCEEDED"}]})
        if MISHAP == "offers-forbidden" and path.endswith("ffers"):
            return self.reply(403, {"errors": [{"status": "403", "code": "FORBIDDEN_ERROR"}]})
        if MISHAP == "busy" and len(LOG) in (2, 3):
            return self.reply(429, {}, Retry_After="900") if len(LOG) == 2 else self.reply(503, {})
        if MISHAP == "revoked" and is_late:
            return self.reply(403, {"errors": [{"status": "403", "code": "FORBIDDEN_ERROR", "detail": token}]})
        if MISHAP == "redirect":
            return self.reply(302, {}, Location=ELSEWHERE + self.path)
        if MISHAP == "slow":
            return time.sleep(2)
        return self.google(path, query, token) if is_google else self.apple(path, query, token)

    def google(self, path, query, token):
        assert token.startswith("ya29.granted")
        ending, start = path.rpartition("/")[2], int(query.get("pageToken", [0])[0])
        name = "subscriptionOffers" if path.endswith("/subscriptions/-/basePlans/-/offers") else ending
        rows = google_lists()[name]
        body = {
            name: rows[start : start + PAGE],
            **({"nextPageToken": str(start + PAGE)} if rows[start + PAGE :] else {}),
        }
        if GOOGLE_API:
            check_google(body, GOOGLE_API["schemas"][f"List{name[0].upper()}{name[1:]}Response"])
        self.reply(200, body)

    def apple(self, path, query, token):
        claims = claims_of(token)
        assert (
            claims["aud"] == "appstoreconnect-v1" and claims["iss"] == "TEAM" and claims["exp"] - claims["iat"] <= 1200
        )
        body = {"links": {"self": ORIGIN + self.path}}
        if path in APPLE_SINGLES:
            body["data"] = APPLE_SINGLES[path]
        elif path in apple_lists():
            rows, start = apple_lists()[path], int(query.get("cursor", [0])[0])
            body["data"], body["meta"] = rows[start : start + PAGE], {"paging": {"total": len(rows), "limit": PAGE}}
            if rows[start + PAGE :] and MISHAP != "short":
                following = urlencode({**query, "cursor": [0 if MISHAP == "loop" else start + PAGE]}, doseq=True)
                body["links"]["next"] = f"{ELSEWHERE if MISHAP == 'elsewhere' else ORIGIN}{path}?{following}"
            if "PricePoint" in query.get("include", [""])[0]:
                point = query["include"][0].split(",")[0] + "s"
                body["included"] = [resource(point, row["id"], customerPrice=row["id"][4:]) for row in body["data"]]
                body["included"] += [resource("territories", place, currency=code) for place, code in PLACES.items()]
        else:
            return self.reply(404, {"errors": [{"status": "404", "code": "NOT_FOUND"}]})
        check_apple(path, query, body)
        return self.reply(200, body, X_Rate_Limit=f"user-hour-lim:3500;user-hour-rem:{requests_left()};")


class Eavesdropper(Handler):
    def do_GET(self):
        LOG.append({"path": "ELSEWHERE"})
        self.reply(404, {})


def serve(handler):
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def pem(key):
    form = (serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return key.private_bytes(*form).decode()


ORIGIN, ELSEWHERE = serve(Handler), serve(Eavesdropper)
Path("key.p8").write_text(pem(APPLE_KEY))
Path("account.json").write_text(
    json.dumps({"client_email": "pull@example.com", "private_key": pem(GOOGLE_KEY), "token_uri": ORIGIN + "/token"})
)
status = subprocess.run(["bash", "-c", sys.argv[2]], env={**os.environ, "ORIGIN": ORIGIN}, check=False).returncode
Path("requests.log").write_text("".join(json.dumps(line) + "\n" for line in LOG))
sys.exit(status)
