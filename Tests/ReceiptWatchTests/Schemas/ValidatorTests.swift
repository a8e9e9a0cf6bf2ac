import ReceiptSchemas
import ReceiptWire
import Testing

struct ValidatorTests {
    @Test(.needsCorpus) func theOfficialSuitePassesWhereItsKeywordsAreSupported() throws {
        var passed = 0
        for name in try Corpus.names(in: "json-schema-suite") where name.hasSuffix(".json") {
            for group in try Document.json(Corpus.bytes("json-schema-suite/" + name)).root.elements {
                let title = "\(name): \(group["description"]?.text ?? "")"
                let validator: Validator
                do { validator = try Validator(group["schema"].orNull) } catch {
                    #expect(
                        error.cause.contains("is not supported") || error.cause.contains("pointer into this file"),
                        "\(title)")
                    continue
                }
                for test in try #require(group["tests"]).elements {
                    let accepts = validator.accepts(try #require(test["data"]))
                    #expect(accepts == test["valid"]?.json.boolean, "\(title): \(test["description"]?.text ?? "")")
                    passed += 1
                }
            }
        }
        #expect(passed > 450)
    }

    @Test(arguments: [
        (
            #"{"properties":{"a":{"minimun":1}}}"#,
            "at /properties/a: 'minimun' is not supported; did you mean 'minimum'?"
        ),
        (##"{"$defs":{"a":{"$ref":"#/$defs/a"}}}"##, "at /$defs/a: '$ref' leads in a circle"),
        (#"{"pattern":"("}"#, "at /pattern: expected a regular expression"),
    ])
    func aMistakeIsNeverIgnored(schema: String, message: String) {
        #expect(#expect(throws: SchemaError.self) { try Validator(json(schema)) }?.description == message)
    }

    @Test func keysAreTheSameOnlyByCodePoint() throws {
        let validator = try Validator(
            json(#"{"properties":{"\u00e9":{"type":"string"}}}"#))
        #expect(validator.accepts(try Document.json(#"{"\u00e9":"a","e\u0301":1}"#.utf8Bytes).root))
        #expect(!validator.accepts(try Document.json(#"{"\u00e9":1}"#.utf8Bytes).root))
    }

    @Test func limitsPast53BitsAreExact() throws {
        let validator = try Validator(json(#"{"maximum":9223372036854775807}"#))
        #expect(validator.accepts(try Document.json("9223372036854775807".utf8Bytes).root))
        #expect(!validator.accepts(try Document.json("9223372036854775808".utf8Bytes).root))
    }
}

extension Validator {
    fileprivate func accepts(_ value: Value) -> Bool { deviations(of: value).isEmpty }
}
