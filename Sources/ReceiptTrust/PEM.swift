import Foundation
import ReceiptWire

/// RFC 7468: DER in base64, between lines that say what it is.
package enum PEM {
    package static func text(_ der: [UInt8], label: String) -> String {
        let lines = stride(from: 0, to: der.count, by: 48).map { Base64.standard.encode(der[$0...].prefix(48)) + "\n" }
        return "-----BEGIN \(label)-----\n\(lines.joined())-----END \(label)-----\n"
    }

    /// The DER of each certificate in a file, or nil for one whose base64 is damaged.
    package static func certificates(in file: Bytes) -> [[UInt8]?] {
        file.text.components(separatedBy: "-----BEGIN CERTIFICATE-----").dropFirst().map { block in
            try? Base64.standard.decode(block.utf8.prefix { $0 != .minus }.filter { !$0.isSpace }[...])
        }
    }
}
