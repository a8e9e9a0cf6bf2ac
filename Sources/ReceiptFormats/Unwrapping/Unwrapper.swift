import ReceiptSchemas
import ReceiptWire

/// Peels encodings and wrappers off a record until a store's own envelope is left.
struct Unwrapper {
    private static let maximumDepth: Int = 8

    let schemas: SchemaSet
    var parseXML: XMLParser?
    /// What has come off so far, outermost first.
    private(set) var layers: [Layer] = []
    /// The ASN.1 that was reached, whether or not it could be read.
    private(set) var binaryForm: Bytes?
    /// The text of the JSON that was parsed last.
    private var jsonText: (text: Bytes, document: Document)?
    /// A signature that was found beside the document, or given with the record.
    var detachedSignature: Bytes?
    /// The id of the Pub/Sub message that came off, if one did.
    private(set) var messageID: String?
    /// Whether the record is a string inside another document, where nobody but the store can have rewritten it.
    var isNestedText: Bool = false
    private var depth: Int = 0

    init(schemas: SchemaSet) { self.schemas = schemas }

    mutating func unwrap(_ value: Value, recognizedAs known: Recognition? = nil) throws(Unreadable) -> any Envelope {
        if value.kind == .string { return try unwrap(value.bytes) }
        // A wrapper may repeat enough of its document's fields to be taken for one.
        if known == nil, let contents = schemas.contents(ofWrapper: value) {
            detachedSignature = contents.signature ?? detachedSignature
            return try unwrap(contents.document, under: .client)
        }
        let recognition = known ?? schemas.recognize(value)
        if recognition == nil || recognition?.family.signing == .amazonSNS,
            let message = SNSMessage(value, schemas: schemas)
        {
            messageID = message.id
            return message
        }
        guard recognition?.isWeak != false else { return plainJSON(value, recognition) }
        if let (document, signature) = DetachedSignature.pair(in: value), isSigned(document) {
            detachedSignature = signature ?? detachedSignature
            return try unwrap(document)
        }
        guard let (layer, inner) = Self.wrapped(in: value) else { return plainJSON(value, recognition) }
        if layer == .pubSub { messageID = value["message"]?.pubSubMessageID }
        return try unwrap(inner, under: layer)
    }

    private mutating func unwrap(_ inner: Value, under layer: Layer) throws(Unreadable) -> any Envelope {
        guard inner.kind == .object else { return try unwrap(inner.bytes, under: layer) }
        layers.append(layer)
        return try unwrap(inner)
    }

    /// Other providers put a signature beside their data too, and their records must stay whole.
    func isSigned(_ document: Value) -> Bool {
        let object = document.kind == .object ? document : try? Document.json(document.bytes).root
        return object.flatMap(schemas.recognize)?.family.hasDetachedSignature == true
    }

    private func plainJSON(_ document: Value, _ recognition: Recognition?) -> PlainJSON {
        let isWholeText = document.index == 0 && jsonText?.document === document.document
        let signature = detachedSignature.map {
            DetachedSignature(signature: $0, text: isWholeText ? jsonText?.text : nil)
        }
        return PlainJSON(
            document: document, family: recognition?.family, detachedSignature: signature, mayBeCopy: !isNestedText)
    }

    mutating func unwrap(_ record: Bytes) throws(Unreadable) -> any Envelope {
        if record.startsLikeASN1 {
            binaryForm = record
            let signedData = try SignedData(record)
            if signedData.isPadded { layers.append(.trailingPadding) }
            return signedData
        }
        let text = record.trimmed
        if text.first == .openBrace { return try unwrapBraces(text) }
        if !isNestedText, let form = FormBody.document(text) { return try unwrap(form: form.root, of: text) }
        return try unwrapText(text, in: record)
    }

    mutating func unwrapText(_ text: Bytes, in record: Bytes) throws(Unreadable) -> any Envelope {
        if let (layer, inner) = TextWrappers.peel(text) {
            if layer == .form { detachedSignature = TextWrappers.signature(inForm: text) ?? detachedSignature }
            return try unwrap(inner, under: layer)
        }
        if JWS.mayBe(text) { return try unwrapJWS(text) }
        guard text.count > NonReceipt.longestPlaceholder, let decoded = try? Base64.standard.decode(text) else {
            return try unwrapUnusual(text, in: record)
        }
        return try unwrap(base64: decoded, of: text)
    }

    /// The slow path: text that is neither a receipt nor clean base64.
    private mutating func unwrapUnusual(_ text: Bytes, in record: Bytes) throws(Unreadable) -> any Envelope {
        if let cause = NonReceipt.cause(of: text) {
            guard cause == .htmlPage, let callback = try callback(inXML: text) else { throw Unreadable(cause) }
            return callback
        }
        if text.first == .openBracket, let list = try? Document.json(text) { return plainJSON(list.root, nil) }
        if let (layer, inner) = TextWrappers.decode(text) { return try unwrap(inner, under: layer) }
        let repaired = Base64Repair(record)
        let decoded: [UInt8]
        do {
            decoded = try Base64.standard.decode(repaired.text)
        } catch {
            throw NonReceipt.diagnose(repaired.text, stoppedAt: error.offset)
        }
        layers += repaired.repairs
        return try unwrap(base64: decoded, of: repaired.text)
    }

    private mutating func unwrap(_ inner: Bytes, under layer: Layer) throws(Unreadable) -> any Envelope {
        depth += 1
        guard depth <= Self.maximumDepth else { throw Unreadable(.tooManyWrappers) }
        layers.append(layer)
        do {
            return try unwrap(inner)
        } catch {
            // Nearly any word decodes as base64 or hex. What is wrong with the noise that gives is of no interest.
            let isGuess = layer == .base64 || layer == .doubleBase64 || layer == .hex
            let isNoise = !error.resemblesReceipt && (error.cause == .malformed || error.cause == .cutOff)
            throw isGuess && isNoise ? Unreadable(.notAReceipt) : error
        }
    }

    private mutating func unwrap(base64 decoded: [UInt8], of text: Bytes) throws(Unreadable) -> any Envelope {
        guard !decoded.isEmpty else { throw Unreadable(.notAReceipt) }
        if text.count % 4 != 0 { layers.append(.unpadded) }
        let isSecond = layers.last { !$0.isRepair } == .base64
        return try unwrap(decoded[...], under: isSecond ? .doubleBase64 : .base64)
    }

    private mutating func unwrapBraces(_ text: Bytes) throws(Unreadable) -> any Envelope {
        let document: Document
        do {
            document = try Document.json(text)
        } catch {
            if text.hasPrefix("{length = ") {
                return try unwrap(TextWrappers.bytes(ofDataDescription: text), under: .nsData)
            }
            if TransactionReceipt.mayBe(text) { return try TransactionReceipt(text) }
            if text.hasPrefix("{\\"), let (layer, inner) = TextWrappers.decode(text) {
                return try unwrap(inner, under: layer)
            }
            if let literal = ObjectLiteral(starting: text), literal.length == text.count {
                return try unwrap(literal.root, under: .objectLiteral)
            }
            let isCutObject = error.code == .truncated && text.dropFirst().trimmed.first == .quote
            throw Unreadable(error, in: "JSON", resemblesReceipt: isCutObject)
        }
        jsonText = (text, document)
        return try unwrap(document.root)
    }

    private mutating func unwrapJWS(_ text: Bytes) throws(Unreadable) -> any Envelope {
        do {
            return try JWS(text)
        } catch {
            if let (layer, inner) = TextWrappers.decode(text) { return try unwrap(inner, under: layer) }
            guard text.contains(where: \.isLineBreak) else { throw error }
            return try unwrap(text.filter { !$0.isSpace }[...], under: .lineWrapped)
        }
    }

    private static func wrapped(in object: Value) -> (Layer, Value)? {
        let candidates: [(Layer, Value?)] = [
            (.signedPayload, object["signedPayload"]), (.requestBody, object["receipt-data"]),
            (.pubSub, object["message"]?["data"]),
        ]
        for case (let layer, let inner?) in candidates where inner.kind == .string { return (layer, inner) }
        return nil
    }
}

extension Value {
    /// If this is a Pub/Sub message. Google's notifications have no id but that.
    package var pubSubMessageID: String? { (self["messageId"] ?? self["message_id"])?.json.scalarText }
}
