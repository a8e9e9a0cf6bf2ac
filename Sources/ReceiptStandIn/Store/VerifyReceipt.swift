import ReceiptFormats
import ReceiptHTTP
import ReceiptMint
import ReceiptWire

/// `POST /verifyReceipt`. As at Apple, the HTTP status is 200 whatever the verdict.
struct VerifyReceipt: Route {
    private enum Status: Int {
        case badRequest = 21000
        case malformed = 21002
        case notAuthentic, wrongSecret
        case fromSandbox = 21007
        case fromProduction
    }

    private let call: Call
    private let body: JSON?
    private let now: Instant
    /// Nil if Apple could not read it. It repairs nothing, so neither does this.
    private let receipt: Receipt?
    private let transactions: [Transaction]

    init(_ call: Call, body: JSON?, reader: ReceiptReader, now: Instant) {
        self.call = call
        self.body = body
        self.now = now
        let reading = body?["receipt-data"]?.string.map { reader.read($0.utf8Bytes, now: now) }
        receipt = reading.flatMap { $0.layers == [.base64] && $0.receipt?.family.envelope != .json ? $0.receipt : nil }
        transactions = receipt?.transactions ?? []
    }

    func isAbout(_ account: Account) -> Bool {
        guard let receipt else { return false }
        return receipt.classification.root["4"].map { Hex.encode($0.bytes) == account.opaqueValue }
            ?? (purchase(in: account) != nil)
    }

    private func purchase(in account: Account) -> Purchase? {
        account.purchases.first { String($0.id) == transactions.first?.text(.transactionID) }
    }

    func response(from account: Account?, on defaults: ScenarioDefaults, mint: Mint) throws -> HTTPResponse {
        if let status = refusal(secret: defaults.sharedSecret, hasSubscription: account?.subscriptions.isEmpty == false)
        {
            return HTTPResponse(["status": status.rawValue])
        }
        guard let receipt, let decoded = receipt.verifyResponse(now: account?.now ?? now) else {
            return HTTPResponse(["status": Status.malformed.rawValue])
        }
        guard receipt.family.envelope == .pkcs7 else {
            let known = account.flatMap { account in
                purchase(in: account).map { Customer(account, purchase: $0).flatState }
            }
            return HTTPResponse(
                try mint.seal(decoded.overlaid(with: known ?? flatState(in: decoded)), as: FamilyName.flatResponse))
        }
        let excludesOld = body?["exclude-old-transactions"]?.scalarText == "true"
        let known = account.map { $0.subscriptions.isEmpty ? [:] : $0.latestState(excludingOld: excludesOld) }
        let state = known ?? latestState(in: decoded, excludingOld: excludesOld)
        return HTTPResponse(try mint.seal(decoded.overlaid(with: state), as: FamilyName.verifyResponse))
    }

    private func refusal(secret: String?, hasSubscription: Bool) -> Status? {
        guard call.method == "POST", body?.members != nil else { return .badRequest }
        guard let receipt else { return .malformed }
        guard receipt.signature.state == .valid else { return .notAuthentic }
        guard call.isSandbox == (receipt.environment == .sandbox) else {
            return call.isSandbox ? .fromProduction : .fromSandbox
        }
        let needsSecret =
            body?["password"] != nil || hasSubscription || transactions.contains { $0.time(.expiresDate) != nil }
        return secret != nil && needsSecret && body?["password"]?.string != secret ? .wrongSecret : nil
    }

    /// With no scenario behind it, the receipt is taken to be up to date, and its subscriptions to renew until they have expired.
    private func latestState(in decoded: JSON, excludingOld: Bool) -> JSON {
        func time(_ key: String, of entry: JSON) -> Int64? { entry[key]?.string.flatMap { Int64($0) } }
        let entries = (decoded["receipt"]?["in_app"]?.array ?? []).sorted {
            (time("purchase_date_ms", of: $0) ?? 0) > (time("purchase_date_ms", of: $1) ?? 0)
        }
        var seen: Set<JSON?> = []
        let latest = entries.filter { $0["expires_date"] != nil && seen.insert($0["original_transaction_id"]).inserted }
        let renewals = latest.map { entry in
            let expiry = time("expires_date_ms", of: entry) ?? 0
            let isOver = expiry <= now.milliseconds
            return JSON(omittingNil: [
                "expiration_intent": isOver ? "1" : nil, "auto_renew_product_id": entry["product_id"],
                "is_in_billing_retry_period": isOver ? "0" : nil, "product_id": entry["product_id"],
                "original_transaction_id": entry["original_transaction_id"], "auto_renew_status": isOver ? "0" : "1",
            ])
        }
        guard !latest.isEmpty else { return [:] }
        return [
            "latest_receipt_info": excludingOld ? latest : entries, "latest_receipt": (body?["receipt-data"]).orNull,
            "pending_renewal_info": renewals,
        ]
    }

    private func flatState(in decoded: JSON) -> JSON {
        guard let expiry = transactions.first?.time(.expiresDate), let purchase = decoded["receipt"] else { return [:] }
        guard expiry > now else {
            return ["status": 21006, "auto_renew_status": 0, "latest_expired_receipt_info": purchase]
        }
        return [
            "auto_renew_status": 1, "latest_receipt_info": purchase, "latest_receipt": (body?["receipt-data"]).orNull,
        ]
    }
}
