import ReceiptSchemas
import ReceiptWire

/// Makes up values from what a schema or a profile says about them. It never sees anybody's real ones.
struct ValueGenerator {
    /// Whom a signed document that has to be made up is about.
    let customer: Customer
    private var random: SeededRandom

    init(for customer: Customer) {
        self.customer = customer
        random = SeededRandom(seed: customer.account.seed &+ 1)
    }

    private var now: Instant { customer.account.now }

    /// A legal value. An object gets all its members if `isFull`, and otherwise those that it needs.
    mutating func value(for field: Field, of family: Family, isFull: Bool = false) -> JSON {
        if let constant = field.constants.first(where: { $0.text != "null" }) { return field.scalar(constant.text) }
        if let example = field.example { return example }
        if let items = field.items.map({ family.fields[$0] }) {
            return .array(items.repeats == nil ? [value(for: items, of: family, isFull: isFull)] : [])
        }
        if field.repeats != nil { return field.types.contains(.null) ? .null : [:] }
        guard field.members.isEmpty else {
            let required = field.membersRequired(beside: nil)
            let wanted = (isFull ? field.members : required).map { family.fields[$0] }.filter {
                $0.repeats == nil || required.contains($0.id)
            }
            return .object(wanted.map { JSON.Member($0.name, value(for: $0, of: family, isFull: isFull)) })
        }
        if let values = field.mapValues, field.types.contains(.object) {
            return ["example": value(for: family.fields[values], of: family, isFull: isFull)]
        }
        if let text = text(for: field.role),
            field.role?.kind == .integer || (field.spellings.isEmpty && field.types.contains(.string))
        {
            return field.scalar(text)
        }
        if let spelling = field.timeSpelling, let time = time(for: field.role) {
            return value(spelling, replacing: time.json)
        }
        let usual =
            field.types.choices.last { $0 != .null && $0 != .array && $0 != .object } ?? field.types.choices.last
        return value(field.spellings.choices.first(where: \.isValue) ?? Spelling(usualFor: usual ?? .string))
    }

    private func text(for role: Role?) -> String? {
        switch role {
        case .quantity: "1"
        case .priceHundredths, .priceMinorUnits: String(customer.purchase.product.price / 10)
        case .productID: customer.purchase.product.id
        case .transactionID: String(customer.purchase.id)
        default: nil
        }
    }

    /// A period has to end after it began. Any other time can be now.
    private func time(for role: Role?) -> Instant? {
        switch role {
        case .purchaseDate: customer.purchase.date
        case .originalPurchaseDate: customer.purchase.originalDate
        case .expiresDate: customer.purchase.expiry ?? now.adding(.month)
        default: nil
        }
    }

    /// A value in one spelling. It keeps the moment or the number that `old` says, where it can.
    mutating func value(_ spelling: Spelling, replacing old: JSON? = nil) -> JSON {
        let text = old?.scalarText ?? ""
        let time =
            text.utf8Bytes.withSpan { Instant($0, isNumber: false) }.flatMap { $0.day.number > 10_000 ? $0 : nil }
            ?? now
        let number = Int(text) ?? random.number(in: 1..<1000)
        return switch spelling {
        case .null: .null
        case .boolean: .boolean(!["false", "0"].contains(text))
        case .object: ["example": "example"]
        case .list: [old ?? "example".json].json
        case .emptyList: .array([])
        case .binary: Hex.encode([0] + random.bytes(15)).json
        case .integer: number.json
        case .decimal: .number("\(number).5")
        case .exponent: .number("\(number)e0")
        case .millis: time.milliseconds.json
        case .fractionalMillis: .number("\(time.milliseconds).25")
        case .seconds: (time.milliseconds / 1000).json
        case .micros: (time.milliseconds * 1000).json
        case .empty: "".json
        case .text: "example".json
        case .digits: (UInt(text).map { String($0) } ?? digits(15)).json
        case .uuid: random.uuid().json
        case .code: "USD".json
        case .duration: "P1M".json
        case .millisText: String(time.milliseconds).json
        case .secondsText: String(time.milliseconds / 1000).json
        case .isoDate: time.toTheSecond.json
        case .isoDateWithFraction: time.json
        case .isoDateWithOffset: (time.toTheSecond.dropLast() + "+00:00").description.json
        case .gmtDate: time.inGMT.json
        case .pacificDate: (time.inPacificTime ?? time.inGMT).json
        case .otherDate: String(time.toTheSecond.dropLast()).json
        }
    }

    /// Nil for a type of which only the name is known.
    mutating func value(ofType type: ValueType, spelled spelling: Spelling?, replacing old: JSON?) -> JSON? {
        switch type {
        case .asn1(let tag):
            let plain = ValueType.json(tag == .integer ? .integer : .string)
            let content = tag == .octetString ? value(.binary) : value(ofType: plain, spelled: spelling, replacing: old)
            return content.map { AttributeEncoder.tagged($0, as: tag) }
        case .json(let type):
            if type == .string, spelling == nil, let text = old?.scalarText { return text.json }
            return value(spelling ?? Spelling(usualFor: type), replacing: old)
        case .other:
            return nil
        }
    }

    mutating func digits(_ count: Int) -> String {
        (0..<count).map { String(random.number(in: ($0 == 0 ? 1 : 0)..<10)) }.joined()
    }
}

extension Spelling {
    fileprivate init(usualFor type: JSONType) {
        self =
            switch type {
            case .null: .null
            case .boolean: .boolean
            case .integer: .integer
            case .number: .decimal
            case .string: .text
            case .array: .list
            case .object: .object
            }
    }
}
