import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Unwraps, classifies and verifies records. It never fails: whatever is wrong with a record is in its `Reading`.
package struct ReceiptReader: Sendable {
    /// A notification history holds notifications, which hold transactions. Nothing real goes deeper.
    private static let deepestNesting: Int = 4

    package let schemas: SchemaSet
    /// Calls every signature `unchecked`, so that fixtures are read whoever signed them.
    package var ignoresSignatures: Bool = false
    private let trust: Trust
    private let parseXML: XMLParser?
    private let families: EnvelopeFamilies

    package init(schemas: SchemaSet, trust: Trust, parseXML: XMLParser?) {
        self.parseXML = parseXML
        self.schemas = schemas
        self.trust = trust
        families = EnvelopeFamilies(schemas)
    }

    package var probe: ReceiptProbe { ReceiptProbe(schemas: schemas, parseXML: parseXML) }

    /// `now` stands in for the signing time of a signed document that has none, as it does in Apple's verifier.
    /// `signature` is one that was stored in a column of its own.
    package func read(_ record: Bytes, signature: Bytes? = nil, now: Instant) -> Reading {
        guard record.count <= Limits.recordBytes else { return Reading(.unreadable(Unreadable(.tooLarge))) }
        guard !record.isDatabaseNull else { return Reading(.empty) }
        return read(signature: signature, now: now) { unwrapper throws(Unreadable) in try unwrapper.unwrap(record) }
    }

    /// Reads a record that is already parsed as part of its row.
    package func read(_ record: Value, recognized: RecognizedObject? = nil, signature: Bytes? = nil, now: Instant)
        -> Reading
    {
        if record.kind == .string || record.kind == .null {
            return read(record.kind == .null ? [] : record.bytes, signature: signature, now: now)
        }
        return read(signature: signature, now: now) { unwrapper throws(Unreadable) in
            try unwrapper.unwrap(record, recognizedAs: recognized?.recognition)
        }
    }

    private func read(signature: Bytes?, now: Instant, unwrap: (inout Unwrapper) throws(Unreadable) -> any Envelope)
        -> Reading
    {
        var unwrapper = Unwrapper(schemas: schemas)
        unwrapper.parseXML = parseXML
        unwrapper.detachedSignature = signature
        do throws(Unreadable) {
            let envelope = try unwrap(&unwrapper)
            var context = Context(now: now, layers: unwrapper.layers)
            let outcome = try open(envelope, expecting: nil, in: &context)
            if context.isOverBudget { throw Unreadable(.tooLarge) }
            if case .receipt(let receipt) = outcome { receipt.messageID = unwrapper.messageID }
            if ignoresSignatures, case .receipt(let receipt) = outcome {
                for document in receipt.documents where document.signature.state != .unsigned {
                    document.signature = .unchecked
                }
            }
            return Reading(outcome, layers: context.layers)
        } catch {
            return Reading(.unreadable(error), layers: unwrapper.layers)
        }
    }

    private struct Context {
        let now: Instant
        var layers: [Layer]
        var depth: Int = 0
        var entities: Int = 0
        var documents: Int = 0

        var isOverBudget: Bool { entities > Limits.entities || documents > Limits.documents }
    }

    private func open(_ envelope: some Envelope, expecting expected: Family?, in context: inout Context)
        throws(Unreadable) -> Reading.Outcome
    {
        func signature(of receipt: Receipt?) -> Signature {
            envelope.signature(
                in: SigningContext(trust: trust, receipt: receipt, isNested: context.depth > 0, now: context.now))
        }
        switch try envelope.open(as: families, expecting: expected) {
        case .unrecognized(let document):
            return .unrecognized(document, signature(of: nil))
        case .classified(let classification, let undone):
            let receipt = examine(classification, in: &context)
            receipt.rewrites = undone
            receipt.signature = signature(of: receipt)
            if !receipt.nested.isEmpty { receipt.settleOrigin() }
            receipt.encodings = envelope.encodings
            return .receipt(receipt)
        }
    }

    private func examine(_ classification: Classification, in context: inout Context) -> Receipt {
        let receipt = Receipt(classification)
        context.depth += 1
        defer { context.depth -= 1 }
        context.entities += classification.entityCount
        context.documents += classification.nested.count
        for nested in classification.nested where !context.isOverBudget {
            do {
                try open(nested, of: receipt, context: &context)
            } catch {
                receipt.deviations.add(
                    Deviation(.unreadable(error.cause), at: receipt.family.fields[nested.field].path))
            }
        }
        receipt.time = classification.time(.signedAt) ?? receipt.nested.lazy.compactMap(\.receipt.time).max()
        return receipt
    }

    private func open(_ nested: Classification.Nested, of receipt: Receipt, context: inout Context) throws(Unreadable) {
        let field = receipt.family.fields[nested.field]
        let value = nested.value
        guard context.depth <= Self.deepestNesting else { throw Unreadable(.tooManyWrappers) }
        guard value.kind == .object || !value.isEmpty else {
            return receipt.deviations.add(Deviation(.spellingChanged(to: .empty), at: field.path))
        }
        var unwrapper = Unwrapper(schemas: schemas)
        unwrapper.isNestedText = value.kind != .object
        let envelope = try unwrapper.unwrap(value)
        let expected = field.documents.lazy.compactMap { schemas[$0] }.first { $0.envelope == .json }
        guard case .receipt(let inner) = try open(envelope, expecting: expected, in: &context) else {
            throw Unreadable(.notAReceipt)
        }
        context.layers += unwrapper.layers.filter(\.isRepair)
        if !field.documents.contains(inner.family.name) {
            receipt.deviations.add(Deviation(.typeChanged(to: .other(name: inner.family.name)), at: field.path))
        } else if value.kind == .string, inner.signature.state == .unsigned {
            receipt.deviations.add(Deviation(.typeChanged(to: .other(name: "unsigned JSON")), at: field.path))
        }
        receipt.nested.append(Receipt.Nested(field: nested.field, entity: nested.entity, receipt: inner))
    }
}
