import ReceiptWire
import Testing

struct ImportTests {
    private static let openAPI: String = """
        openapi: 3.1.0
        info: {title: Payments, version: "2026-01-15"}
        webhooks:
          payment.made:
            post: {requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Event"}}}}}
        components:
          schemas:
            Event:
              allOf:
                - {required: [id, type], properties: {id: {type: string, pattern: "^x"}, type: {const: paid}}}
                - properties: {data: {$ref: "#/components/schemas/Payment"}, before: {$ref: "#/components/schemas/Event"}}
            Payment:
              properties:
                at: {type: Integer, format: unix-time}
                state: {type: string, enum: [ok, "1"], nullable: true}
                email: {type: string}
                replaces: {anyOf: [{$ref: "#/components/schemas/Payment"}, {type: "null"}]}
                method: {oneOf: [{$ref: "#/components/schemas/Card"}, {$ref: "#/components/schemas/Bank"}]}
                customer: {anyOf: [{type: string}, {$ref: "#/components/schemas/Card"}], x-expansionResources: {}}
                metadata: {type: object, additionalProperties: {type: string}}
                file: {type: blob}
                delta: {type: string, format: int64}
                tree: {$ref: "#/components/schemas/Tree"}
                other: {$ref: "https://example.com/other.json"}
            Tree: {oneOf: [{type: string}, {type: array, items: {$ref: "#/components/schemas/Tree"}}]}
            Card: {required: [kind, last4], properties: {kind: {enum: [card]}, last4: {type: string}}}
            Bank: {required: [kind], properties: {kind: {enum: [bank]}, bic: {type: string}}}
        """

    private let workspace: Workspace

    init() throws { workspace = try Workspace.withRoot(["api.yml": Self.openAPI]) }

    private func imported(_ object: String) throws -> Workspace.Run {
        try workspace.run(
            "receiptwatch schema import api.yml --object \(object) --family pay.event --output own/pay.json")
    }

    @Test(
        arguments: [
            (#""at":1795000000,"state":null,"replaces":null,"customer":{"a":1},"other":[],"metadata":{"a":"b"}"#, nil),
            (#""state":"1","method":{"kind":"bank","bic":"a"},"replaces":{"replaces":{"at":1795000000}}"#, nil),
            (#""delta":"-5","tree":["a",["b"]]"#, nil), (#""delta":"5.0""#, "format-changed data.delta"),
            (#""at":1795000000000"#, "format-changed data.at"),
            (#""method":{"last4":"1"}"#, "missing-field data.method.kind"),
            (#""method":{"kind":"cash"}"#, "unknown-value data.method.kind"),
            (#""replaces":{"replaces":{"fee":1}}"#, "unknown-field data.replaces.replaces.fee"),
            (#"},"before":{"id":"b","type":"paid","fee":1"#, "unknown-field before.fee"),
        ] as [(String, String?)], ["Event", "payment.made"])
    func anImportedFamilyJudgesRecords(record: (data: String, finding: String?), object: String) throws {
        try #require(try imported(object).status == 0)
        try workspace.write("dump", #"{"id":"a","type":"paid","data":{\#(record.data)}}"#)
        let findings = try workspace.run("receiptwatch scan dump --schemas own --format json").findings
        #expect(
            findings.map { "\($0["kind"]?.string ?? "") \($0["path"]?.string ?? "")" }
                == [record.finding].compactMap(\.self))
    }

    @Test func itSaysWhatItLeftOut() throws {
        let said = try imported("Event").errors
        let written = try workspace.bytes("own/pay.json").text
        for words in [
            "the keywords pattern", "the unknown types blob", "https://example.com/other.json", "No role is given",
        ] {
            #expect(said.contains(words) && written.contains(words))
        }
    }

    @Test func aCircleIsMintedShownAndInspected() throws {
        try #require(try imported("Event").status == 0)
        #expect(
            try workspace.run(
                "receiptwatch mint pay.event --schemas own --root root | receiptwatch scan - --schemas own"
            ).status == 0)
        let shown = try workspace.run("receiptwatch schema show pay.event --schemas own").json
        #expect(shown["properties"]?["data"]?["properties"]?["replaces"]?["then"] == ["$ref": "#/properties/data"])
        try workspace.write("dump", #"{"id":"a","type":"paid","data":{"replaces":{"email":"canary","at":1795000000}}}"#)
        let inspected = try workspace.run("receiptwatch inspect dump --schemas own").output
        #expect(inspected.contains("1795000000") && !inspected.contains("canary") && !inspected.contains("unknown"))
    }

    @Test(arguments: [
        ("Evnt", "did you mean 'Event'?"), ("payment", "'Payment' or 'payment.made'"),
        ("Zebra", "it has Event, Payment"),
    ])
    func aWrongNameGetsSuggestions(name: String, hint: String) throws {
        let run = try imported(name)
        #expect(run.status == 2)
        #expect(run.errors.contains(hint), "\(run.errors)")
    }

    @Test func aDiscoveryDocumentHasBareReferences() throws {
        try workspace.write(
            "api.yml",
            #"{"schemas":{"A":{"properties":{"b":{"$ref":"B"},"atMillis":{"type":"string","format":"int64"}}},"B":{"properties":{"c":{"type":"any"}}}}}"#
        )
        try #require(try imported("A").status == 0)
        try workspace.write("dump", #"{"b":{"c":1,"d":2},"atMillis":"1795000000"}"#)
        let findings = try workspace.run("receiptwatch scan dump --schemas own --format json").findings
        #expect(Set(findings.map { $0["path"]?.string }) == ["b.d", "atMillis"])
    }

    @Test func objectsThatAllReferToEachOtherAreCutShort() throws {
        let properties = JSON.object((0..<14).map { JSON.Member("p\($0)", ["$ref": "S\($0)"]) })
        let schemas = JSON.object((0..<14).map { JSON.Member("S\($0)", ["properties": properties]) })
        try workspace.write("api.yml", (["schemas": schemas] as JSON).compact)
        #expect(try imported("S0").errors.contains("Left open, since the schema would have over 20,000 fields"))
        #expect(try workspace.run("receiptwatch schema list --schemas own").status == 0)
    }
}
