import ReceiptWire
import Testing

/// The scanners that take several bytes at a time, against the plain loop that each stands for.
struct ScanningTests {
    @Test func everyByteIsJudgedRightlyInEveryLane() {
        for place in 0..<40 {
            for byte in UInt8.min...UInt8.max {
                var text = Bytes(repeating: UInt8(ascii: "9"), count: 40)
                text[place] = byte
                let endsText = byte == .quote || byte == .backslash || byte < .space
                #expect(text.withSpan { $0.endOfPlainJSONText(from: 0) } == (endsText ? place : 40))
                #expect(text.withSpan { $0.endOfDigits(from: 0) } == (byte.isDigit ? 40 : place))
            }
        }
    }

    @Test(arguments: [
        "0", "-0", "007", "1793491200000", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
        "-9223372036854775809", "18446744073709551617", "0000000000000000000000012", "", "-", "12345678:", "1.0",
    ])
    func aWholeNumberIsReadExactlyOrNotAtAll(_ text: String) {
        #expect(text.utf8Bytes.withSpan(Int64.init(digits:)) == Int64(text))
    }

    @Test func aDateTakesOnlyDigitsAndItsOwnSeparators() {
        let date = "2026-11-20T08:30:15 America/Los_Angeles".utf8Bytes
        #expect(date.withSpan(DateText.init)?.instant.toTheSecond == "2026-11-20T08:30:15Z")
        for place in date.indices {
            for byte in UInt8.min...UInt8.max where byte != date[place] {
                let isAlike = (byte.isDigit && date[place].isDigit) || (place == 10 && byte == .space)
                var changed = date
                changed[place] = byte
                #expect(isAlike || changed.withSpan(DateText.init) == nil)
            }
        }
    }

    @Test(arguments: ["a", "aab", "ab", "baa", "abc", "aaabaabx"])
    func textIsFoundWhereItFirstStands(_ wanted: String) {
        let text = "--aaabaab".utf8Bytes.dropFirst(2)
        #expect(text.firstRange(of: wanted) == text.firstRange(of: wanted.utf8))
    }

    @Test(arguments: ["", "12", "a", "a1", "1a", "12ab345c6"])
    func theRunsOfASetAreWhatSplittingGives(_ text: String) {
        let bytes = ("0" + text).utf8Bytes.dropFirst()
        #expect(ByteSet(where: \.isDigit).runs(in: bytes) == bytes.split { !$0.isDigit })
    }
}
