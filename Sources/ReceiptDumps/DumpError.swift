import Foundation

/// Why a file could not be read in full. It never quotes a record.
package struct DumpError: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }

    init(systemCode: Int32) { description = String(cString: strerror(systemCode)) }
}
