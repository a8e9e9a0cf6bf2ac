import ReceiptConfig

/// What is wrong with a catalog file. It quotes no more than a product's own fields, since the file may hold keys.
package struct CatalogError: Error, CustomStringConvertible {
    package let description: String

    init(_ path: String, _ cause: String) { description = "\(path): \(cause)" }
    init(_ path: String, _ error: TreeError) { description = "\(path):\(error.line): \(error.cause)" }
}
