/// An array with one owner, for the lists that grow with every value of every record.
///
/// `Array` checks on each change that it is not shared, and counts a reference on most reads. This one cannot be copied,
/// so it needs neither.
@usableFromInline
package struct UnsharedArray<Element: BitwiseCopyable & Sendable>: ~Copyable, @unchecked Sendable {
    @usableFromInline var storage: UnsafeMutableBufferPointer<Element>
    @usableFromInline var length: Int = 0

    @inlinable package init(capacity: Int) { storage = .allocate(capacity: max(1, capacity)) }

    deinit { storage.deallocate() }

    @inlinable package var count: Int { length }
    @inlinable package var indices: Range<Int> { 0..<length }

    @inlinable package subscript(index: Int) -> Element {
        @inline(__always) _read {
            precondition(UInt(bitPattern: index) < UInt(bitPattern: length))
            yield storage[index]
        }
        @inline(__always) _modify {
            precondition(UInt(bitPattern: index) < UInt(bitPattern: length))
            yield &storage[index]
        }
    }

    @inlinable @inline(__always)
    package mutating func append(_ element: Element) {
        if length == storage.count { grow(by: 1) }
        storage.initializeElement(at: length, to: element)
        length &+= 1
    }

    @inlinable @inline(__always)
    package mutating func append(_ element: Element, times: Int) {
        if length + times > storage.count { grow(by: times) }
        storage.extracting(length..<length + times).initialize(repeating: element)
        length += times
    }

    @inlinable @inline(__always)
    package func withView<Result>(_ body: (View<Element>) -> Result) -> Result {
        body(View(UnsafeBufferPointer(start: storage.baseAddress, count: length)))
    }

    @inlinable @inline(never)
    mutating func grow(by more: Int) {
        let larger = UnsafeMutableBufferPointer<Element>.allocate(capacity: max(length + more, length * 2))
        _ = larger.moveInitialize(fromContentsOf: storage.extracting(..<length))
        storage.deallocate()
        storage = larger
    }
}
