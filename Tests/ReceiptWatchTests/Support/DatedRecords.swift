import ReceiptMint
import ReceiptWire

/// Records of chosen days, for tests that run the command on the morning of `Shared.now`.
enum DatedRecords {
    static let configuration: String = "now: \(Shared.now.day)\ntrust: root.pem\n"

    static func transaction(daysAgo: Int, number: Int = 0) -> JSON {
        Customer(seed: UInt64(daysAgo * 1000 + number), at: Shared.now.adding(days: -daysAgo)).transaction
    }

    static func transactions(daysAgo: ClosedRange<Int>, perDay: Int) -> [JSON] {
        daysAgo.flatMap { day in (0..<perDay).map { transaction(daysAgo: day, number: $0) } }
    }

    static func playNotifications(daysAgo: ClosedRange<Int>) -> [JSON] {
        daysAgo.map { day in
            [
                "version": "1.0", "packageName": Account.usualBundleID,
                "eventTimeMillis": String(Shared.now.adding(days: -day).milliseconds),
                "subscriptionNotification": ["version": "1.0", "notificationType": 2, "purchaseToken": "t"] as JSON,
            ]
        }
    }

    static func signed(_ payload: JSON) throws -> String { try Shared.mint.jws(payload) }

    /// Signed under a root that nobody trusts.
    static func forged(_ payload: JSON) throws -> String { try forger.get().jwsSigner.jws(payload) }

    private static let forger: Result<TestRoot, any Error> = Result { try TestRoot(owner: "Forger") }

    /// A key that is different for each number, and looks like nobody's data.
    static func key(_ number: Int) -> String { "k" + String(number).utf8.map { $0 + 49 }[...].text }
}

extension Workspace {
    convenience init(dump records: [String], with files: [String: String] = [:]) throws {
        try self.init(["dump": records.asLines, "receiptwatch.yml": DatedRecords.configuration].merging(files) { $1 })
    }

    /// Stores the dump in a history, and reports on that.
    func morningReport(scanFlags: String = "") throws -> Run {
        try run(
            "receiptwatch scan dump --history h.db \(scanFlags) >/dev/null; receiptwatch drift h.db --format json")
    }
}

extension Workspace.Run {
    /// The kinds of the findings that are warnings or errors, and have not resolved.
    var failingKinds: [String] {
        get throws {
            try findings.filter { $0["severity"] != "info".json && $0["state"] != "resolved".json }
                .compactMap { $0["kind"]?.string }
        }
    }
}
