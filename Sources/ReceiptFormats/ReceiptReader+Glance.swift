import ReceiptSchemas
import ReceiptWire

/// Quick looks that check no signature, for finding the receipts in a dump.
extension ReceiptReader {
    package enum TextGlance: Sendable {
        case unrelated, damaged, repairable, sound
    }

    package enum ObjectGlance: Sendable {
        case unrelated
        /// It bears a family's marks, but so might a row whose columns were copied out of its receipt.
        case receiptOrRow
        case receipt
    }

    /// With this many known fields, an object is more than a few columns that happen to share their names.
    private static let tellingFieldCount: Int = 10

    package func glance(at text: Bytes) -> TextGlance {
        // No signed receipt is this short, and JSON is looked at as an object.
        guard text.count >= 40 else { return .unrelated }
        var unwrapper = Unwrapper(schemas: schemas)
        do {
            switch try unwrapper.unwrap(text) {
            case .json(_, nil): return .unrelated
            case .jws(let jws) where !jws.carriesCertificates && schemas.recognize(jws.payload) == nil:
                return .unrelated
            default: return unwrapper.layers.contains(where: \.isRepair) ? .repairable : .sound
            }
        } catch {
            return error.resemblesReceipt ? .damaged : .unrelated
        }
    }

    package func glance(at object: Value) -> ObjectGlance {
        guard let recognition = schemas.recognize(object) else {
            return DetachedSignature.pair(in: object).map {
                $0.signature != nil && Unwrapper(schemas: schemas).isSigned($0.document)
            } == true
                ? .receipt : .unrelated
        }
        let family = recognition.family
        var known = 0
        var foreign = 0
        var hasStructure = false
        for (key, value) in object.members {
            guard let field = family.member(of: family.root, named: key), field.types.admits(JSONType(value)) else {
                foreign += 1
                continue
            }
            known += 1
            hasStructure = hasStructure || value.isContainer || !field.documents.isEmpty
        }
        if foreign == 0 { return .receipt }
        return !recognition.isWeak && (hasStructure || known >= Self.tellingFieldCount) ? .receipt : .receiptOrRow
    }

    /// The ASN.1 of a PKCS#7 receipt, from under whatever it was wrapped in, even if it is damaged.
    package func binaryForm(of record: Bytes) -> Bytes? {
        var unwrapper = Unwrapper(schemas: schemas)
        _ = try? unwrapper.unwrap(record)
        return unwrapper.binaryForm
    }
}
