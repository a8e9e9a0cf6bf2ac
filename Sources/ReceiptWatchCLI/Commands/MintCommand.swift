import ReceiptFixtures
import ReceiptFormats
import ReceiptMint
import ReceiptScan
import ReceiptSchemas
import ReceiptStandIn
import ReceiptWire

extension Option {
    fileprivate static let count: Option = Option("count", .text("N"), help: "How many records (default 1)")
    fileprivate static let product: Option = Option(
        "product", .text("ID"), help: "What was bought (default each in turn)")
    fileprivate static let set: Option = Option(
        "set", .text("PATH=VALUE"), repeatable: true,
        help: "Set a field; PATH:=JSON forces a type, and PATH alone invents a value")
    fileprivate static let unset: Option = Option("unset", .text("PATH"), repeatable: true, help: "Leave a field out")
    fileprivate static let finding: Option = Option(
        "finding", .text("ID"), help: "Mint the shape of this finding, from dumps, profiles or the history")
    static let decoded: Option = Option("decoded", help: "Print the payloads as plain JSON, unsigned")
}

extension Command {
    static let mint: Command = Command(
        name: "mint", operands: "FAMILY[@VERSION] | --finding ID [PATH…]", operandCount: 0...Int.max,
        summary: "Print test receipts, one a line, signed under a test root",
        examples: [
            ("receiptwatch mint root --output test-root", "First make the root"),
            ("receiptwatch mint apple.transaction --root test-root --count 10", "Ten signed transactions"),
            ("receiptwatch mint apple.app-receipt --root test-root --unset 'in_app[].1711'", "The odd case"),
            ("receiptwatch mint --finding 7d3fcd08 --history history.db --root test-root", "What production did"),
            ("receiptwatch mint scenario upgrade.yml --root test-root --output fixtures", "A customer's story"),
        ],
        ownOptions: [.count, .product, .set, .unset, .finding, .decoded, .output] + Option.staging + [
            .history, .contract,
        ] + Option.reading
    ) { settings in
        let schemas = try settings.schemaSet()
        let order = try MintOrder(settings, schemas: schemas)
        let press = try Press(settings, schemas: schemas)
        let file = try OutputFile(settings[.output])
        for number in 0..<(try settings.count(.count, in: 1...100_000_000) ?? 1) {
            let editor = try order.edited(number)
            if number == 0 { try order.check(editor, mint: press.mint) }
            try file.write(Array(try press.lines(of: [editor.draft]).utf8))
        }
        try file.finish()
        return .clean
    }
}

/// Writes drafts out, signed or with `--decoded` as they are.
struct Press {
    fileprivate let mint: Mint?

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

/// What `mint` is asked to make.
private struct MintOrder {
    private let schemas: SchemaSet
    private let family: Family
    private let version: Int?
    private let recipe: Recipe?
    private let edits: [Edit]
    private let stage: Stage
    private let products: [TestProduct]
    private let now: Instant

    init(_ settings: Settings, schemas: SchemaSet) throws {
        self.schemas = schemas
        recipe = try settings[.finding].map {
            try FindingLookup($0, in: settings.operands, settings: settings).recipe()
        }
        guard recipe != nil || settings.operands.count == 1 else {
            throw Failure("mint needs one FAMILY, --finding ID, root or scenario; see receiptwatch mint --help")
        }
        (family, version) = try recipe.map { ($0.family, nil) } ?? schemas.version(named: settings.operands[0])
        edits = try settings.all(.set).map(Edit.init(setting:)) + settings.all(.unset).map { Edit(.remove, at: $0) }
        stage = try settings.stage()
        products = try Self.products(named: settings[.product], among: stage.products, for: family)
        now = Instant(milliseconds: settings.now.milliseconds / 1000 * 1000)
    }

    private static func products(named id: String?, among catalog: [TestProduct], for family: Family) throws(Failure)
        -> [TestProduct]
    {
        let named = catalog.filter { $0.id == id ?? $0.id }
        guard !named.isEmpty else {
            throw Failure(
                "the catalog has no product '\(id ?? "")'"
                    + (id?.suggestion(among: catalog.map(\.id)).nonEmpty ?? "; see --catalog"))
        }
        let fitting = named.filter { $0.fits(family) }
        guard !fitting.isEmpty else {
            throw Failure("\(family.name) cannot tell of \(id ?? "any product of the catalog")")
        }
        // A subscription has the most fields, so the first record is the fullest.
        return fitting.filter { $0.period != nil } + fitting.filter { $0.period == nil }
    }

    /// The records differ in product and in the number of renewals behind them. A list needs three to have an order.
    func edited(_ number: Int) throws -> Editor {
        var customer = Customer(
            seed: StableHash.mix(stage.seed) &+ UInt64(number), at: now,
            product: products[recipe == nil ? number % products.count : 0],
            periods: recipe == nil ? 1 + (number + number / products.count) % 3 : 3)
        stage.prepare(&customer.account)
        var draft = customer.draft(of: family, version: version, in: schemas)
        draft.style = recipe?.style ?? draft.style
        var editor = Editor(draft, about: customer)
        for edit in recipe?.edits ?? [] { try editor.apply(edit) }
        for edit in edits where try !editor.apply(edit) && edit.change == .remove && number == 0 {
            throw Failure(
                "--unset: the record has no \(edit.path)"
                    + (editor.unknownPaths.last?.hint.nonEmpty ?? "; --decoded shows what it has"))
        }
        return editor
    }

    /// A slip in a path must not pass for the odd case, nor a fixture for one that shows its finding.
    func check(_ editor: Editor, mint: Mint?) throws {
        for (path, hint) in editor.unknownPaths where edits.contains(where: { $0.path == path }) {
            Terminal.complain("no schema has \(path), so it is an unknown field\(hint)")
        }
        guard let recipe, let mint, edits.isEmpty, try !recipe.isShown(by: editor.draft, mint: mint, now: now) else {
            return
        }
        throw Failure(
            "no fixture could be made that shows \(recipe.subject.title); --set and --unset can shape one by hand")
    }
}
