import ReceiptFixtures
import ReceiptMint
import ReceiptSchemas
import ReceiptStandIn
import ReceiptWire

/// What `mint` is asked to make.
struct MintRequest {
    private let schemas: SchemaSet
    private let family: Family
    private let version: Int?
    private let recipe: Recipe?
    private let edits: [Edit]
    private let situation: Situation
    private let defaults: ScenarioDefaults
    private let products: [TestProduct]
    private let now: Instant

    init(_ settings: Settings, schemas: SchemaSet) throws {
        self.schemas = schemas
        recipe = try settings[.finding].map { try Self.recipe(forFinding: $0, settings: settings) }
        guard recipe != nil || settings.operands.count == 1 else {
            throw Failure("mint needs one FAMILY, --finding ID, root or scenario; see receiptwatch mint --help")
        }
        if let recipe {
            family = recipe.family
            version = nil
        } else {
            let (named, position) = try schemas.version(named: settings.operands[0])
            family = named
            version = position
        }
        edits = try settings.all(.set).map(Edit.init(setting:)) + settings.all(.unset).map { Edit(.remove, at: $0) }
        defaults = try settings.defaults()
        situation = try Situation(of: edits + (recipe?.edits ?? []), on: family, in: schemas)
        let offered = try Self.products(named: settings[.product], among: defaults.products, for: family)
        products = settings[.product] == nil ? situation.fitting(offered) : offered
        now = Instant(milliseconds: settings.now.milliseconds / 1000 * 1000)
    }

    private static func recipe(forFinding id: String, settings: Settings) throws -> Recipe {
        let paths = settings.operands + settings.all(.against)
        let lookup = try settings.lookUp(id, in: paths)
        guard settings.hasInput(besides: paths) else {
            throw Failure("mint --finding needs the dumps or profiles that gave the finding, or --history DB")
        }
        guard let recipe = try lookup.recipe() else {
            throw Failure(
                lookup.problems.first
                    ?? "these records have no finding \(lookup.id); give the same flags as to the command that reported it"
            )
        }
        return recipe
    }

    private static func products(named id: String?, among catalog: [TestProduct], for family: Family) throws(Failure)
        -> [TestProduct]
    {
        let named = catalog.filter { id == nil || $0.id == id }
        guard !named.isEmpty else {
            throw Failure(
                "the catalog has no product '\(id ?? "")'"
                    + (id?.suggestion(among: catalog.map(\.id)).nonEmpty ?? "; see --catalog"))
        }
        let fitting = named.filter { $0.fits(family) }
        guard !fitting.isEmpty else {
            throw Failure(
                "\(family.name) cannot tell of \(id ?? "any product of the catalog"), since it has no records of that type; give another --product or --catalog"
            )
        }
        // A subscription has the most fields, so the first record is the fullest.
        return fitting.filter { $0.period != nil } + fitting.filter { $0.period == nil }
    }

    /// The records differ in product and in the number of renewals behind them.
    func edited(_ number: Int) throws -> Editor {
        var editor =
            try recipe.map { try closest(to: $0, number) }
            ?? start(
                number, buying: products[number % products.count], periods: 1 + (number + number / products.count) % 3)
        for edit in edits where try !editor.apply(edit) && edit.change == .remove && number == 0 {
            throw Failure(
                "--unset: the record has no \(edit.path)"
                    + (editor.unknownPaths.last?.hint.nonEmpty ?? "; --decoded shows what it has"))
        }
        return editor
    }

    private func start(_ number: Int, buying product: TestProduct, periods: Int) -> Editor {
        let customer = situation.customer(
            seed: StableHash.mix(defaults.seed) &+ UInt64(number), at: now, buying: product, periods: periods,
            prepare: defaults.prepare)
        var draft = situation.draft(of: customer, version: version, in: schemas)
        draft.style = recipe?.style ?? draft.style
        return Editor(draft, about: customer)
    }

    /// Follows the recipe with the kind of product that takes the fewest changes. A list needs three to have an order.
    private func closest(to recipe: Recipe, _ number: Int) throws -> Editor {
        let kinds = Dictionary(grouping: products, by: \.kind).values.map { $0[0] }.sorted {
            $0.kind.rawValue < $1.kind.rawValue
        }
        let tries = try kinds.filter { $0.period != nil || !recipe.needsSeveralPurchases }.map { product in
            var editor = start(number, buying: product, periods: 3)
            return (changes: try recipe.edits.count { try editor.apply($0) }, editor: editor)
        }
        guard let best = tries.min(by: { $0.changes < $1.changes }) else {
            throw Failure("a fixture for this finding needs a subscription; give a --product or --catalog that has one")
        }
        return best.editor
    }

    /// A slip in a path must not pass for the odd case, nor a fixture for one that shows its finding.
    func check(_ editor: Editor, mint: Mint?) throws {
        for (path, hint) in editor.unknownPaths where edits.contains(where: { $0.path == path }) {
            Terminal.complain("no schema has \(path), so it is an unknown field\(hint)")
        }
        guard let recipe, let mint, edits.isEmpty, recipe.isCheckable else { return }
        guard try !recipe.isShown(by: mint.record(editor.draft).utf8Bytes, schemas: schemas, now: now) else { return }
        throw Failure(
            "no fixture could be made that shows \(recipe.subject.title); --set and --unset can shape one by hand")
    }
}
