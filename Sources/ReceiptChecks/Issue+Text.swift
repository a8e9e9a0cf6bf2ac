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

    /// The stored names of all issues but deviations, which have their own.
    private enum Name: String {
        case overflow, unrecognized, unreadable, repaired, rewritten
        case invalidSignature = "invalid-signature"
        case untrustedSignature = "untrusted-signature"
        case foreignApp = "foreign-app"
        case unreadableTime = "unreadable-time"
        case ruleBroken = "rule-broken"
        case contractBroken = "contract-broken"
    }

    package var text: Text {
        func text(_ name: Name, family: String? = nil, path: String? = nil, value: String? = nil) -> Text {
            Text(kind: name.rawValue, family: family, path: path, value: value)
        }
        return switch self {
        case .deviation(let kind, let family, let path):
            Text(kind: kind.name, family: family, path: path, value: kind.value)
        case .tooManyDeviations: text(.overflow, value: "deviations")
        case .unrecognized(let keys): text(.unrecognized, value: keys.joined(separator: ","))
        case .unreadable(let cause): text(.unreadable, value: cause.rawValue)
        case .repaired(let layer): text(.repaired, value: layer.rawValue)
        case .rewritten: text(.rewritten)
        case .invalidSignature(let family): text(.invalidSignature, family: family)
        case .untrustedSignature(let family): text(.untrustedSignature, family: family)
        case .foreignApp: text(.foreignApp)
        case .unreadableTime: text(.unreadableTime)
        case .ruleBroken(let id, let family): text(.ruleBroken, family: family, value: id)
        case .contractBroken(let family, let path, let value):
            text(.contractBroken, family: family, path: path, value: value)
        }
    }

    /// The issue that has this text.
    package init?(_ text: Text) {
        if let family = text.family, let path = text.path, let kind = Deviation.Kind(name: text.kind, value: text.value)
        {
            self = .deviation(kind, family: family, path: path)
            return
        }
        let issue: Issue? =
            switch Name(rawValue: text.kind) {
            case .overflow: .tooManyDeviations
            case .unrecognized:
                text.value.map {
                    .unrecognized(keys: $0.split(separator: ",", omittingEmptySubsequences: false).map(String.init))
                }
            case .unreadable: text.value.flatMap(UnreadableCause.init).map(Self.unreadable)
            case .repaired: text.value.flatMap(Layer.init).map(Self.repaired)
            case .rewritten: .rewritten
            case .invalidSignature: .invalidSignature(family: text.family)
            case .untrustedSignature: .untrustedSignature(family: text.family)
            case .foreignApp: .foreignApp
            case .unreadableTime: .unreadableTime
            case .ruleBroken: .ruleBroken(id: text.value ?? "", family: text.family ?? "")
            case .contractBroken: .contractBroken(family: text.family ?? "", path: text.path ?? "", value: text.value)
            case nil: nil
            }
        guard let issue, issue.text == text else { return nil }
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
        case .fields(let paths): paths.joined(separator: Self.separator)
        case .rewrites(let rewrites): rewrites.map(\.rawValue).sorted().joined(separator: Self.separator)
        }
    }

    private static let orderBreach: String = "order-changed"
    private static let separator: String = ", "

    package init?(_ text: String, of issue: Issue) {
        let detail: Issue.Detail? =
            switch issue {
            case .deviation: FieldContent(name: text).map(Self.content)
            case .unreadable: Int(text).map(Self.length)
            case .invalidSignature, .untrustedSignature: Signature.Fault(rawValue: text).map(Self.signatureFault)
            case .foreignApp: .app(text)
            case .ruleBroken: .fields(text.split(separator: Self.separator).map(String.init))
            case .rewritten:
                .rewrites(Set(text.split(separator: Self.separator).compactMap { Rewrite(rawValue: String($0)) }))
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
