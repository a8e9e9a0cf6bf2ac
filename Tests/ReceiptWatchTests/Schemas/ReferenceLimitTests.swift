import ReceiptConfig
import ReceiptSchemas
import ReceiptWire
import Testing

struct ReferenceLimitTests {
    private static func reference(to number: Int) -> JSON { ["$ref": "#/$defs/d\(number)"] }

    /// A schema that starts at the first of `count` definitions, each made from a reference to the next.
    private func schema(count: Int, isReversed: Bool = false, step: (JSON) -> JSON) -> SchemaFile {
        let definitions =
            (0..<count).map { JSON.Member("d\($0)", step(Self.reference(to: $0 + 1))) }
            + [JSON.Member("d\(count)", ["required": ["absent"]])]
        let schema: JSON = [
            "title": "a", "x-family": "apple.transaction", "$ref": "#/$defs/d0",
            "$defs": JSON.object(isReversed ? definitions.reversed() : definitions),
        ]
        return SchemaFile(path: "a.json", text: schema.compact.utf8Bytes)
    }

    @Test(arguments: [false, true]) func aLongChainIsRefusedAtTheLimit(isReversed: Bool) {
        let error = #expect(throws: SchemaError.self) {
            try Contract(schema(count: 20_000, isReversed: isReversed) { $0 }, schemas: Shared.schemas)
        }
        #expect(error?.description.contains("more than 64 levels deep") == true)
    }

    @Test(arguments: ["allOf", "anyOf", "oneOf"]) func doublingReferencesGetAnAnswer(keyword: String) throws {
        let file = schema(count: 30) { .object([JSON.Member(keyword, [$0, $0].json)]) }
        let contract = try Contract(file, schemas: Shared.schemas)
        #expect(contract.breaches(in: try Document.json("{}".utf8Bytes).root).count == 1)
    }

    @Test func referencesThatDoubleWithEachLevelOfADocumentGetAnAnswer() throws {
        let file = schema(count: 50) { next in
            let member: JSON = ["properties": ["a": next] as JSON]
            return ["allOf": [member, member]]
        }
        let document = (0..<50).reduce(JSON.object([])) { inner, _ in ["a": inner] }
        let breaches = try Contract(file, schemas: Shared.schemas).breaches(
            in: Document.json(document.compact.utf8Bytes).root)
        #expect(breaches.map(\.kind) == [.missingField])
    }

    @Test func aFamilyThatDoublesIsRefusedAtTheLimit() {
        let error = #expect(throws: SchemaError.self) {
            try SchemaSet(adding: [schema(count: 28) { ["allOf": [$0, $0]] }])
        }
        #expect(error?.description.contains("more than 200,000 subschemas") == true)
    }

    @Test func aliasesCountTowardsTheLimitOnNesting() {
        let lines = ["a0: &a0 [x]"] + (1..<100).map { "a\($0): &a\($0) [*a\($0 - 1)]" }
        let error = #expect(throws: TreeError.self) { try Tree(yaml: lines.asLines.utf8Bytes) }
        #expect(error?.cause == "nested too deeply: the limit is 64 levels")
        #expect(error?.line == 64)
    }
}
