import ReceiptSchemas
import ReceiptWire

/// Tells quickly whether something is a receipt, for finding the receipts in a dump. It checks no signature.
package struct ReceiptProbe: Sendable {
    /// With this many known fields, an object is more than a few columns that happen to share their names.
    private static let tellingFieldCount: Int = 10

    private let schemas: SchemaSet

    package init(schemas: SchemaSet) { self.schemas = schemas }

    package func result(forText text: Bytes) -> ProbeResult {
        // No signed receipt is this short, and JSON is looked at as an object.
        guard text.count >= 40 else { return .unrelated }
        var unwrapper = Unwrapper(schemas: schemas)
        do {
            guard try unwrapper.unwrap(text).isFromStore(schemas: schemas) else { return .unrelated }
            return unwrapper.layers.contains(where: \.isRepair) ? .repairable : .sound
        } catch {
            return error.resemblesReceipt ? .damaged : .unrelated
        }
    }

    package func result(forObject object: Value) -> ObjectProbeResult {
        guard let recognition = schemas.recognize(object) else {
            guard let pair = DetachedSignature.pair(in: object), pair.signature != nil else { return .unrelated }
            return Unwrapper(schemas: schemas).isSigned(pair.document) ? .receipt : .unrelated
        }
        return Self.isReceipt(object, recognizedAs: recognition) ? .receipt : .receiptOrRow
    }

    /// What an object is, if it is surely a receipt as it stands.
    package func recognized(_ object: Value) -> RecognizedObject? {
        guard let recognition = schemas.recognize(object), Self.isReceipt(object, recognizedAs: recognition) else {
            return nil
        }
        return RecognizedObject(recognition: recognition)
    }

    private static func isReceipt(_ object: Value, recognizedAs recognition: Recognition) -> Bool {
        let (known, foreign, hasStructure) = recognition.family.fit(ofMembersOf: object)
        return foreign == 0 || (!recognition.isWeak && (hasStructure || known >= tellingFieldCount))
    }

    /// The ASN.1 of a PKCS#7 receipt, from under whatever it was wrapped in, even if it is damaged.
    package func binaryForm(of record: Bytes) -> Bytes? {
        var unwrapper = Unwrapper(schemas: schemas)
        _ = try? unwrapper.unwrap(record)
        return unwrapper.binaryForm
    }
}

/// What a probe found an object to be, which the reader then need not find out again.
package struct RecognizedObject: Sendable {
    let recognition: Recognition
}

/// How much some text is like a receipt. The raw value is its weight when the layouts of a dump compete.
package enum ProbeResult: Int, Comparable, Sendable {
    case unrelated = 0
    case damaged = 1
    case repairable = 4
    case sound = 5

    package static func < (left: ProbeResult, right: ProbeResult) -> Bool { left.rawValue < right.rawValue }
}

/// Whether a JSON object is a receipt.
package enum ObjectProbeResult: Sendable {
    case unrelated
    /// It bears a family's marks, but so might a row whose columns were copied out of its receipt.
    case receiptOrRow
    case receipt
}
