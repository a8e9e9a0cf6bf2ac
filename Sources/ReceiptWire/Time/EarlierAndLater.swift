// The smaller and the larger of two values, either of which may be missing. A scan calls them for each
// purchase, and generic code is slow across modules unless it is inlinable.

@inlinable
package func earlier<Item: Comparable>(_ left: Item?, _ right: Item?) -> Item? {
    if let left, let right { min(left, right) } else { left ?? right }
}

@inlinable
package func later<Item: Comparable>(_ left: Item?, _ right: Item?) -> Item? {
    if let left, let right { max(left, right) } else { left ?? right }
}
