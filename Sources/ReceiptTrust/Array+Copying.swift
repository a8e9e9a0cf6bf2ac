extension [UInt8] {
    /// Bytes that libcrypto owns. It gives a negative count where it fails, and there are then none.
    init(copying start: UnsafePointer<UInt8>?, count: Int32) {
        self.init(UnsafeBufferPointer(start: start, count: Int(Swift.max(count, 0))))
    }
}
