import ReceiptMint
import ReceiptWire
import Testing

struct JSONTests {
    @Test func theTapeKeepsSpellingOrderAndDuplicates() throws {
        let text = #"{"b":1.0,"a":1E3,"b":123456789012345678901234567890}"#
        #expect(try json(text).compact == text)
    }

    @Test func escapesAreResolved() throws {
        #expect(try json(#""\u00e9\ud83d\ude00\/\n\ud800""#) == .string("é😀/\n\u{FFFD}"))
    }

    @Test(arguments: [
        ("[1,]", 3), ("{\"a\" 1}", 5), ("01", 1), ("\"\\x\"", 2), ("\"a\nb\"", 2), ("[NaN]", 1), ("{} x", 3),
    ])
    func anErrorNamesItsOffset(text: String, offset: Int) {
        let failure = #expect(throws: WireError.self) { try json(text) }
        #expect(failure?.code == .malformed)
        #expect(failure?.offset == offset)
    }

    @Test func everyPrefixOfAnObjectIsACut() {
        let text = #"{"a":[1.5e-3,true,null,"\u00e9\n"],"b":{}}"#
        for length in 0..<text.count {
            let failure = #expect(throws: WireError.self) { try json(String(text.prefix(length))) }
            #expect(failure?.code == .truncated, "cut at \(length)")
        }
    }

    @Test func nestingIsBounded() throws {
        func nested(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        #expect(try json(nested(64)).compact == nested(64))
        #expect(#expect(throws: WireError.self) { try json(nested(65)) }?.code == .tooDeep)
    }

    @Test func treesReadBackAsWritten() throws {
        var random = SeededRandom(seed: 2)
        for _ in 0..<300 {
            let tree = random.tree(depth: 3)
            #expect(try json(tree.compact) == tree)
            #expect(try json(tree.pretty) == tree)
        }
    }

    @Test func outputCannotSteerATerminal() {
        #expect(JSON.string("\u{1B}[2J\u{202E}").compact == #""\u001b[2J\u202e""#)
    }

    @Test func pythonAgreesOnMutatedInput() throws {
        var random = SeededRandom(seed: 3)
        let cases = (0..<5000).map { _ -> String in
            let text = random.mutating(Array(random.tree(depth: 2).compact.utf8))[...].text
            return [text.json, (try? json(text).compact).orNull].json.compact
        }
        let script = """
            import json
            def refuse(word): raise ValueError(word)
            def settle(v):
                if isinstance(v, str): return v.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                return [settle(i) for i in v] if isinstance(v, (list, tuple)) else v
            def read(text):
                try: return settle([json.loads(text, parse_constant=refuse, object_pairs_hook=list)])
                except ValueError: return None
            cases = [json.loads(line) for line in open("cases", encoding="utf-8", newline="\\n")]
            print(sum(ours is not None for _, ours in cases) > 500, [t for t, ours in cases if read(t) != (ours and read(ours))])
            """
        let run = try Workspace(["cases": cases.asLines, "compare.py": script]).run("\(Workspace.python) compare.py")
        #expect(run.output == "True []\n", "\(run.errors)")
    }
}

extension SeededRandom {
    fileprivate mutating func text() -> String {
        let alphabet = Array("ab \"\\/\n\t\u{0}\u{7F}é\u{2028}😀".unicodeScalars)
        return String(
            String.UnicodeScalarView((0..<number(in: 0..<12)).map { _ in alphabet[number(in: 0..<alphabet.count)] }))
    }

    fileprivate mutating func tree(depth: Int) -> JSON {
        switch number(in: 0..<(depth == 0 ? 4 : 8)) {
        case 0: chance(0.3) ? .null : .boolean(chance(0.5))
        case 1: .number(["0", "-12", "1.50", "2e+3", "-0.1E-7", "18446744073709551616"][number(in: 0..<6)])
        case 2, 3: .string(text())
        case 4, 5: .array((0..<number(in: 0..<4)).map { _ in tree(depth: depth - 1) })
        default: .object((0..<number(in: 0..<4)).map { _ in JSON.Member(text(), tree(depth: depth - 1)) })
        }
    }
}
