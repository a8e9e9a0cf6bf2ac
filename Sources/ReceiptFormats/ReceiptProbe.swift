import ReceiptSchemas
import ReceiptWire

/// Tells quickly whether something is a receipt, for finding the receipts in a dump. It checks no signature.
package struct ReceiptProbe: Sendable {
    private let schemas: SchemaSet
    private let parseXML: XMLParser?

    init(schemas: SchemaSet, parseXML: XMLParser?) {
        self.schemas = schemas
        self.parseXML = parseXML
    }

    /// No built-in family comes as XML or as a form.
    package var mayFindCallbackBodies: Bool { schemas.hasOwnFamilies }

    package func result(forText text: Bytes) -> ProbeResult {
        // No signed receipt is this short, and JSON is looked at as an object.
        guard text.count >= 40 || mayFindCallbackBodies else { return .unrelated }
        var unwrapper = Unwrapper(schemas: schemas)
        unwrapper.parseXML = parseXML
        do {
            let envelope = try unwrapper.unwrap(text)
            let form = (envelope as? PlainJSON).flatMap { $0.document.document.syntax == .form ? $0.document : nil }
            guard envelope.isFromStore(schemas: schemas) else {
                // A form that is cut off may have lost the keys that recognize it.
                let knownKeys = form?.members.count { schemas.ownTopKeys.contains($0.key.text) } ?? 0
                return knownKeys >= 2 ? .damaged : .unrelated
            }
            // A form has no end, so it may have taken in the other cells of a table's row.
            let mayBeRow = form != nil && text.contains(where: ",;|".utf8.contains)
            return mayBeRow || unwrapper.layers.contains(where: \.isRepair) ? .repairable : .sound
        } catch {
            return error.resemblesReceipt ? .damaged : .unrelated
        }
    }

    /// Nil if the object bears no family's marks, even as a copy.
    package func result(forObject object: Value) -> ObjectProbeResult? {
        let recognition = schemas.recognize(object)
        let asItStands = recognition.map { ObjectProbeResult(object, of: $0.family, isWeak: $0.isWeak) }
        guard asItStands?.isSurelyReceipt != true else { return asItStands }
        let classification = recognition?.family.classify(object, isDecoded: true)
        guard let copy = schemas.restore(copy: object, asItStands: classification)?.classification else {
            return asItStands
        }
        return ObjectProbeResult(copy.root, of: copy.family, isWeak: recognition?.isWeak ?? false)
    }

    /// Whether an object has a document and its signature under the usual keys.
    package func isSignedPair(_ object: Value) -> Bool {
        if SNSMessage(object, schemas: schemas) != nil { return true }
        guard let pair = DetachedSignature.pair(in: object), pair.signature != nil else { return false }
        return Unwrapper(schemas: schemas).isSigned(pair.document)
    }

    /// What an object is, if it is a receipt and nothing else.
    package func recognized(_ object: Value) -> RecognizedObject? {
        guard let recognition = schemas.recognize(object), recognition.family.fit(ofMembersOf: object).foreign == 0
        else { return nil }
        return RecognizedObject(recognition: recognition)
    }

    package func contents(ofWrapper object: Value) -> Wrapper.Contents? { schemas.contents(ofWrapper: object) }

    /// The families of which a signed text holds a document, so that a decoded one beside it is its copy.
    package func families(signedIn text: Bytes) -> [String] {
        var unwrapper = Unwrapper(schemas: schemas)
        guard let jws = (try? unwrapper.unwrap(text)) as? JWS, let family = schemas.recognize(jws.payload)?.family
        else {
            return []
        }
        return [family.name] + family.fields.flatMap(\.documents)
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

/// The family whose marks a JSON object bears.
package struct ObjectProbeResult: Sendable {
    /// With this many known fields, an object is more than a few columns that happen to share their names.
    private static let tellingFieldCount: Int = 10

    package let family: Family
    /// False if it may as well be a row whose columns were copied out of its receipt.
    package let isSurelyReceipt: Bool
    /// Whether it has keys or types that its family does not know.
    package let hasForeignMembers: Bool

    fileprivate init(_ object: Value, of family: Family, isWeak: Bool) {
        let (known, foreign, hasStructure) = family.fit(ofMembersOf: object)
        self.family = family
        isSurelyReceipt = foreign == 0 || (!isWeak && (hasStructure || known >= Self.tellingFieldCount))
        hasForeignMembers = foreign > 0
    }
}
