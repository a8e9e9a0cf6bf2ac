import ReceiptMint
import ReceiptSchemas

/// Writes drafts out, signed or with `--decoded` as they are.
struct DraftWriter {
    let mint: Mint?

    init(_ settings: Settings, schemas: SchemaSet) throws {
        let isDecoded = try settings.isOn(.decoded)
        mint = isDecoded ? nil : try settings.testRoot().map { Mint(root: $0, schemas: schemas) }
        guard mint != nil || isDecoded else {
            throw Failure("mint needs --root DIR; receiptwatch mint root --output DIR makes one")
        }
    }

    func lines(of drafts: [Draft]) throws -> String {
        try drafts.map { try (mint?.record($0) ?? $0.payload.compact) + "\n" }.joined()
    }
}
