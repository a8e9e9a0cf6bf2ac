import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// A document of a known family: how it fits its schema, who signed it, and the signed documents inside it.
///
/// It is a class because it is handed on many times, and has many references to count. Only its reader changes it,
/// so its properties need no check for overlapping access.
package final class Receipt: @unchecked Sendable {
    /// Something about an envelope that not every parser copes with.
    package enum Encoding: String, CaseIterable, Sendable {
        case indefiniteLength = "indefinite-length"
        case chunkedPayload = "chunked-payload"
        case signedAttributes = "signed-attributes"
    }

    /// A signed document inside another.
    package struct Nested: Sendable {
        /// The id of the field that holds it, and the entity that this field is part of.
        package let field: Int
        package let entity: Int
        package let receipt: Receipt
    }

    package let classification: Classification
    package let family: Family
    @exclusivity(unchecked) package internal(set) var signature: Signature = .unsigned
    @exclusivity(unchecked) package internal(set) var encodings: [Encoding] = []
    /// The document's own, and those of nested documents that could not be opened.
    @exclusivity(unchecked) package internal(set) var deviations: Deviations
    @exclusivity(unchecked) package internal(set) var nested: [Nested] = []
    /// What a library or a database had changed in it, and was undone.
    @exclusivity(unchecked) package internal(set) var rewrites: Set<Rewrite> = []
    /// The id of the message that it came in, which whoever took it out of the message sets.
    @exclusivity(unchecked) package var messageID: String?
    /// When it was signed or requested. One that does not say takes the time of a document inside it.
    @exclusivity(unchecked) package internal(set) var time: Instant?
    @exclusivity(unchecked) package private(set) var environment: StoreEnvironment?
    @exclusivity(unchecked) package private(set) var bundleID: String?

    init(_ classification: Classification) {
        self.classification = classification
        family = classification.family
        deviations = classification.deviations
        settleOrigin()
    }

    /// Takes the environment and the app from the documents. Their signatures decide whose word counts.
    func settleOrigin() {
        environment = inherited(.environment).map(StoreEnvironment.init) ?? family.defaultEnvironment
        bundleID = inherited(.bundleID)
    }

    /// Where its purchases were made.
    package var store: String { classification.namedStore ?? family.store }

    /// This document and all those inside it, outermost first.
    package var documents: [Receipt] { nested.isEmpty ? [self] : [self] + nested.flatMap(\.receipt.documents) }

    /// This document and those inside it, less whatever is forged or lies inside a forgery.
    package func forEachBelievableDocument(_ body: (Receipt) -> Void) {
        guard signature.state.isBelievable else { return }
        body(self)
        for inner in nested { inner.receipt.forEachBelievableDocument(body) }
    }

    package var believableDocuments: [Receipt] {
        guard !nested.isEmpty else { return signature.state.isBelievable ? [self] : [] }
        var documents: [Receipt] = []
        forEachBelievableDocument { documents.append($0) }
        return documents
    }

    /// Whether it went through a typed model, which may have dropped any field.
    package var isCopyOfModel: Bool { !rewrites.isEmpty && rewrites.contains(where: \.isOfModel) }

    /// What was undone in it and in the documents inside it.
    package var allRewrites: Set<Rewrite> { nested.reduce(rewrites) { $0.union($1.receipt.allRewrites) } }

    package var conforms: Bool { deviations.isEmpty && (nested.isEmpty || nested.allSatisfy(\.receipt.conforms)) }

    var hasRefusedSignature: Bool {
        signature.fault == .digestRefused || nested.contains(where: \.receipt.hasRefusedSignature)
    }

    /// What the best-signed of the documents says, and of equals the outermost.
    private func inherited(_ role: Role) -> String? {
        let own = classification.text(role)
        guard !nested.isEmpty, own == nil || signature.state == .unsigned else { return own }
        func first(where isGood: (Signature.State) -> Bool) -> String? {
            documents.filter { isGood($0.signature.state) }.compactMap { $0.classification.text(role) }.first
        }
        return first { $0 == .valid } ?? first(where: \.isBelievable) ?? first { _ in true }
    }
}
