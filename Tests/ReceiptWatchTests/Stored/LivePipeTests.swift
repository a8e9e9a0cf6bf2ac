import ReceiptMint
import ReceiptWire
import Testing

/// A server keeps one process open, and waits for each answer before it writes the next line.
struct LivePipeTests {
    private static let jws: String = Shared.record("apple.transaction")
    private static let json: String = Shared.customer.playSubscription.compact

    /// A line that starts with `-` expects no answer. The time limit only keeps a failure from hanging.
    private func answers(of command: String, to lines: [String]) throws -> [JSON] {
        let script = """
            mkfifo in out; receiptwatch \(command) <in >out & exec 3>in 4<out
            while IFS= read -r line; do
                printf '%s\\n' "${line#-}" >&3
                if [[ $line == -* ]]; then sleep 0.3; else read -r -t 120 answer <&4 || break; echo "$answer"; fi
            done < dump
            """
        return try Workspace(dump: lines).run(script).jsonLines
    }

    @Test(arguments: [1, 4]) func eachLineIsAnsweredAsItComes(jobs: Int) throws {
        let lines = [Self.json, Self.jws, "junk", "-", Self.json]
        let answers = try answers(of: "scan - --records - --output /dev/null --jobs \(jobs)", to: lines)
        #expect(answers.map { $0["verdict"]?.string } == ["conforms", "conforms", "unreadable", "conforms"])
        #expect(answers.map { $0["line"]?.integer } == [1, 2, 3, 5])
    }

    @Test(arguments: ["<html>502</html>", #"{"a":1}"#, String(jws.prefix(1500))]) func aBadFirstRecordIsAnsweredToo(
        first: String
    ) throws {
        let answers = try answers(of: "scan - --records - --output /dev/null", to: [first, Self.jws])
        #expect(answers.map { $0["verdict"] == "conforms".json } == [false, true])
    }

    @Test func aHeaderThatComesAloneIsStillAHeader() throws {
        let answers = try answers(
            of: "normalize - --keep user", to: ["-user,receipt", "ann,\(Self.jws)", "bob,\(Self.jws)"])
        #expect(answers.map { $0["kept"]?["user"]?.string } == ["ann", "bob"])
    }
}
