import Foundation

/// Turns the text of a file into UTF-8. It is the only place that knows of other encodings, and iconv does the work.
package final class TextDecoder {
    package struct UnknownEncoding: Error, CustomStringConvertible {
        let name: String

        package var description: String { "this machine does not know the encoding '\(name)'; save the file as UTF-8" }
    }

    /// The name of the file's encoding.
    package let encoding: String
    /// The length of the byte order mark, which is no part of the text.
    package let markLength: Int
    /// Nil for UTF-8, whose bytes are left as they are.
    private let converter: iconv_t?

    private static let utf8: String = "UTF-8"
    private static let byteOrderMarks: KeyValuePairs<String, [UInt8]> = [
        utf8: [0xEF, 0xBB, 0xBF], "UTF-32LE": [0xFF, 0xFE, 0, 0], "UTF-32BE": [0, 0, 0xFE, 0xFF],
        "UTF-16LE": [0xFF, 0xFE], "UTF-16BE": [0xFE, 0xFF],
    ]

    /// `start` is the first bytes of the file. Without a byte order mark or an XML declaration, it is UTF-8.
    package init(start: Bytes) throws(UnknownEncoding) {
        let mark = Self.byteOrderMarks.first { start.starts(with: $0.value) }
        markLength = mark?.value.count ?? 0
        encoding = mark?.key ?? Self.unmarkedUTF16(in: start) ?? Self.declaredEncoding(in: start) ?? Self.utf8
        let opened: iconv_t? = encoding == Self.utf8 ? nil : iconv_open(Self.utf8, encoding)
        guard Int(bitPattern: opened) != -1 else { throw UnknownEncoding(name: encoding) }
        converter = opened
    }

    deinit { if let converter { iconv_close(converter) } }

    /// A whole file as UTF-8.
    package static func text(of file: Bytes) throws(UnknownEncoding) -> Bytes {
        let decoder = try TextDecoder(start: file)
        let content = file.dropFirst(decoder.markLength)
        let (text, consumed) = decoder.decode(content)
        return consumed == content.count ? text : text + replacement
    }

    package var changesBytes: Bool { converter != nil }

    /// Bytes that mean nothing in the encoding become U+FFFD. A character that is cut off at the end is not consumed.
    package func decode(_ bytes: Bytes) -> (text: Bytes, consumed: Int) {
        guard let converter else { return (bytes, bytes.count) }
        var text: Bytes = []
        var input = bytes.map(CChar.init(truncatingIfNeeded:))
        var unread = input.count
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: 64 << 10) { buffer in
            input.withUnsafeMutableBufferPointer { input in
                while unread > 0 {
                    var source = input.baseAddress?.advanced(by: input.count - unread)
                    var target = buffer.baseAddress
                    var room = buffer.count
                    let failure = iconv(converter, &source, &unread, &target, &room) == -1 ? errno : 0
                    text += UnsafeRawBufferPointer(buffer).dropLast(room)
                    if failure == 0 || failure == E2BIG { continue }
                    guard failure == EILSEQ else { return }
                    text += Self.replacement
                    unread -= min(unread, codeUnitLength)
                }
            }
        }
        return (text, bytes.count - unread)
    }

    private static let replacement: Bytes = "\u{FFFD}".utf8Bytes

    private var codeUnitLength: Int { encoding.hasPrefix("UTF-16") ? 2 : encoding.hasPrefix("UTF-32") ? 4 : 1 }

    /// SQL Server's tools write no mark. Every other byte of their first two characters is zero.
    private static func unmarkedUTF16(in start: Bytes) -> String? {
        switch start.prefix(4).map({ $0 == 0 }) {
        case [false, true, false, true]: "UTF-16LE"
        case [true, false, true, false]: "UTF-16BE"
        default: nil
        }
    }

    /// The encoding in `<?xml version="1.0" encoding="windows-1251"?>`.
    private static func declaredEncoding(in start: Bytes) -> String? {
        let declaration = start.prefix(512).drop(while: \.isSpace).prefix { $0 != .greaterThan }
        guard declaration.hasPrefix("<?xml"), let key = declaration.firstRange(of: "encoding") else { return nil }
        let value = declaration[key.upperBound...].drop { !$0.isLetter }
        let name = value.prefix { $0.isAlphanumeric || $0 == .minus || $0 == .underscore }.text
        // A declaration that reads as ASCII is not in UTF-16, though .NET often says so.
        guard !name.isEmpty, !["utf", "unicode", "ansi"].contains(where: name.lowercased().hasPrefix) else {
            return nil
        }
        // Editors save UTF-8 under whatever declaration a file had. Other encodings all but never give valid UTF-8.
        let wasSavedAsUTF8 = start.contains { $0 >= 0x80 } && String(validating: start, as: UTF8.self) != nil
        return wasSavedAsUTF8 ? nil : name
    }
}
