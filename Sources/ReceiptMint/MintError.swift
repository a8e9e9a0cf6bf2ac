/// Why something cannot be minted as asked.
package struct MintError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}
