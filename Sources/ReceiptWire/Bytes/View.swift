/// A bounds-checked look into an array, which costs no reference counting to copy or store.
///
/// It must not outlive the `withView` call that gave it. `Span` would enforce that, but cannot yet be a property of an
/// ordinary struct.
@usableFromInline
package struct View<Element> {
    @usableFromInline let buffer: UnsafeBufferPointer<Element>

    @inlinable init(_ buffer: UnsafeBufferPointer<Element>) { self.buffer = buffer }

    @inlinable package var count: Int { buffer.count }

    @inlinable @inline(__always)
    package subscript(index: Int) -> Element {
        precondition(UInt(bitPattern: index) < UInt(bitPattern: buffer.count))
        return buffer[index]
    }

    @inlinable @inline(__always)
    package func withSpan<Result>(_ range: Range<Int>, _ body: (Span<Element>) -> Result) -> Result {
        body(buffer.span.extracting(range))
    }
}

extension Array {
    @inlinable @inline(__always)
    package func withView<Result>(_ body: (View<Element>) -> Result) -> Result {
        withUnsafeBufferPointer { body(View($0)) }
    }
}

extension ArraySlice {
    /// The view counts from zero.
    @inlinable @inline(__always)
    package func withView<Result>(_ body: (View<Element>) -> Result) -> Result {
        withUnsafeBufferPointer { body(View($0)) }
    }
}
