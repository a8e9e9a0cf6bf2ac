import Foundation
import FuzzTargets
import ReceiptSchemas
import ReceiptWire

/// A folder, whose last component names the target.
private let corpus: URL = URL(filePath: ProcessInfo.processInfo.environment["FUZZ_CORPUS"] ?? "")

private let target: FuzzTarget = {
    guard let target = FuzzTarget(rawValue: corpus.lastPathComponent) else { fatalError("run this with make fuzz") }
    return target
}()

/// libFuzzer calls this before it reads the corpus.
@_cdecl("LLVMFuzzerInitialize")
public func writeSeeds(_ count: UnsafeRawPointer, _ arguments: UnsafeRawPointer) -> CInt {
    do {
        for (number, seed) in try SampleRecords(schemas: SchemaSet()).seeds(for: target).enumerated() {
            try Data(seed).write(to: corpus.appending(path: "seed-\(number)"))
        }
    } catch {
        fatalError("\(error)")
    }
    return 0
}

/// libFuzzer calls this for each input.
@_cdecl("LLVMFuzzerTestOneInput")
public func runTarget(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    do { try target.run(Bytes(UnsafeRawBufferPointer(start: start, count: count))) } catch { fatalError("\(error)") }
    return 0
}
