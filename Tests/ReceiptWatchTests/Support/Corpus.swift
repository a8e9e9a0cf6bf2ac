import Foundation
import ReceiptWire
import Testing

/// Real receipts and the JSON Schema test suite. They are not ours, so they lie outside the repository.
enum Corpus {
    static let folder: String? = ProcessInfo.processInfo.environment["RECEIPTWATCH_CORPUS"]

    static func bytes(_ path: String) throws -> Bytes {
        Bytes(try Data(contentsOf: URL(filePath: try #require(folder)).appending(path: path)))
    }

    static func jsonLines(_ path: String) throws -> [JSON] {
        try bytes(path).split(separator: .newline).map { try JSON(parsing: $0) }
    }

    static func names(in path: String) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: try #require(folder) + "/" + path).sorted()
    }
}

extension Testing.Trait where Self == ConditionTrait {
    static var needsCorpus: ConditionTrait { .enabled(if: Corpus.folder != nil, "RECEIPTWATCH_CORPUS is not set") }
}
