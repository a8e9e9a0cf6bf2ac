import ReceiptSchemas
import Synchronization

/// The families that each kind of envelope can hold, made ready once for all records.
final class EnvelopeFamilies: Sendable {
    let schemas: SchemaSet
    private let decoders: AtomicLazyReference<AttributeDecoders> = AtomicLazyReference()

    private final class AttributeDecoders: Sendable {
        let all: [AttributeDecoder]

        init(_ all: [AttributeDecoder]) { self.all = all }
    }

    init(_ schemas: SchemaSet) { self.schemas = schemas }

    /// They are made for the first PKCS#7 receipt, since many runs meet none.
    var attributeDecoders: [AttributeDecoder] {
        (decoders.load()
            ?? decoders.storeIfNil(AttributeDecoders(schemas.families(in: .pkcs7).map(AttributeDecoder.init)))).all
    }

    var plistFamilies: [Family] { schemas.families(in: .plist) }
}

extension Payload {
    /// Of the families that share an envelope, the one that a document fits best. Of equals the first wins.
    static func bestFit<Candidate>(
        among candidates: [Candidate], classify: (Candidate) throws(Unreadable) -> Classification
    ) throws(Unreadable) -> Payload {
        guard let first = candidates.first else { throw Unreadable(.notAReceipt) }
        guard candidates.count > 1 else { return .classified(try classify(first)) }
        if let best = candidates.compactMap({ try? classify($0) }).max(by: { $0.fit < $1.fit }) {
            return .classified(best)
        }
        return .classified(try classify(first))
    }
}

extension Classification {
    /// Known fields count for it, so that a schema that admits anything does not win. Deviations count against it.
    fileprivate var fit: Int { outlines.reduce(0) { $0 + members(of: $1).count } - deviations.listed.count }
}
