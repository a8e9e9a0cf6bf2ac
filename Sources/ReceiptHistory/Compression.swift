import CZstd
import ReceiptWire

extension [UInt8] {
    /// One zstd frame, with a checksum. Nil if memory ran out.
    var compressed: [UInt8]? {
        let context = ZSTD_createCCtx()
        defer { ZSTD_freeCCtx(context) }
        ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1)
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 7)
        var frame = [UInt8](repeating: 0, count: ZSTD_compressBound(count))
        let size = ZSTD_compress2(context, &frame, frame.count, self, count)
        return ZSTD_isError(size) == 0 ? Array(frame.prefix(size)) : nil
    }
}

extension Bytes {
    /// The content of one zstd frame. Nil if it is damaged, or claims to be larger than any profile may be.
    var decompressed: Bytes? {
        withUnsafeBytes { frame in
            let size = ZSTD_getFrameContentSize(frame.baseAddress, frame.count)
            guard size <= Limits.profileBytes else { return nil }
            var content = [UInt8](repeating: 0, count: Int(size))
            return ZSTD_decompress(&content, content.count, frame.baseAddress, frame.count) == size ? content[...] : nil
        }
    }
}
