import Foundation
import ReceiptConfig

/// Something that the user has to put right.
struct Failure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }

    /// The failure of the system call that was just made.
    init(path: String) { self.init("\(path): \(String(cString: strerror(errno)))") }

    /// A mistake on one line of a YAML or JSON file.
    init(_ error: TreeError, in path: String) { self.init("\(path):\(error.line): \(error.cause)") }
}
