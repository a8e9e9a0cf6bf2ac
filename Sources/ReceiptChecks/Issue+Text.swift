import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

extension Issue {
    /// An issue as it is stored and shown. A finding's id comes from these four, so none of them ever changes.
    package struct Text: Hashable, Sendable {
        package var kind: String
        package var family: String?
        package var path: String?
        package var value: String?

        package init(kind: String, family: String? = nil, path: String? = nil, value: String? = nil) {
            self.kind = kind
            self.family = family
            self.path = path
            self.value = value
        }

        package var hash: UInt64 { StableHash.of(kind, family ?? "", path ?? "", value ?? "") }
    }

    package var text: Text {
        switch self {
        case .deviation(let kind, let family, let path):
            Text(kind: kind.name, family: family, path: path, value: kind.value)
        case .tooManyDeviations: Text(kind: "overflow", value: "deviations")
        case .unrecognized(let keys): Text(kind: "unrecognized", value: keys.joined(separator: ","))
        case .unreadable(let cause): Text(kind: "unreadable", value: cause.rawValue)
        case .repaired(let layer): Text(kind: "repaired", value: layer.rawValue)
        case .invalidSignature(let family): Text(kind: "invalid-signature", family: family)
        case .untrustedSignature(let family): Text(kind: "untrusted-signature", family: family)
        case .foreignApp: Text(kind: "foreign-app")
        case .unreadableTime: Text(kind: "unreadable-time")
        case .contractBroken(let family, let path, let value):
            Text(kind: "contract-broken", family: family, path: path, value: value)
        }
    }

    /// The issue that has this text. Each candidate is asked for its own, so that no name is spelled out twice.
    package init?(_ text: Text) {
        let candidates: [Issue?]
        if let family = text.family, let path = text.path {
            candidates = [
                Deviation.Kind(name: text.kind, value: text.value).map { .deviation($0, family: family, path: path) },
                .contractBroken(family: family, path: path, value: text.value),
            ]
        } else if let value = text.value {
            candidates = [
                UnreadableCause(rawValue: value).map(Self.unreadable), Layer(rawValue: value).map(Self.repaired),
                .unrecognized(keys: value.split(separator: ",", omittingEmptySubsequences: false).map(String.init)),
                .tooManyDeviations,
            ]
        } else {
            candidates = [
                .invalidSignature(family: text.family), .untrustedSignature(family: text.family), .foreignApp,
                .unreadableTime,
            ]
        }
        guard let issue = candidates.compactMap(\.self).first(where: { $0.text == text }) else { return nil }
        self = issue
    }
}

extension Issue.Detail {
    package var text: String {
        switch self {
        case .content(let content): content.name
        case .length(let bytes): String(bytes)
        case .signatureFault(let fault): fault.rawValue
        case .app(let bundleID): bundleID
        case .breach(.deviation(let kind)): kind.name
        case .breach(.order): Self.orderBreach
        }
    }

    private static let orderBreach: String = "order-changed"

    package init?(_ text: String, of issue: Issue) {
        let detail: Issue.Detail? =
            switch issue {
            case .deviation: FieldContent(name: text).map(Self.content)
            case .unreadable: Int(text).map(Self.length)
            case .invalidSignature, .untrustedSignature: Signature.Fault(rawValue: text).map(Self.signatureFault)
            case .foreignApp: .app(text)
            case .contractBroken(_, _, let value) where text == Self.orderBreach:
                value.flatMap(ListOrder.init(rawValue:)).map { .breach(.order($0)) }
            case .contractBroken(_, _, let value):
                Deviation.Kind(name: text, value: value).map { .breach(.deviation($0)) }
            case .tooManyDeviations, .unrecognized, .repaired, .unreadableTime: nil
            }
        guard let detail else { return nil }
        self = detail
    }
}
