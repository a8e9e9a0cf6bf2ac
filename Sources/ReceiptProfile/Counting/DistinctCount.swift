import Foundation
import ReceiptWire

/// About how many distinct ids there were, in the 1,024 registers of a HyperLogLog.
///
/// An id chooses a register, which keeps only the longest run of leading zeros that it has met. No hash is kept.
package struct DistinctCount: Equatable, Sendable {
    private static var indexBits: UInt64 { 10 }
    private static var rankBits: UInt16 { 6 }
    private static var registerCount: Int { 1 << indexBits }

    /// Only the registers that are in use, each as its index and then its rank, in order.
    private var registers: [UInt16] = []

    package init() {}

    package var isEmpty: Bool { registers.isEmpty }

    mutating func insert(hash: UInt64) {
        let index = UInt16(hash >> (64 - Self.indexBits))
        let rank = UInt16(min((hash << Self.indexBits).leadingZeroBitCount, 54) + 1)
        let register = index << Self.rankBits | rank
        // A register lies no later than its index, and earlier only by as many as are unused.
        var low = max(0, Int(index) - (Self.registerCount - registers.count))
        var high = min(registers.count, Int(index))
        while low < high {
            let middle = (low + high) / 2
            if registers[middle] >> Self.rankBits < index { low = middle + 1 } else { high = middle }
        }
        if low == registers.count || registers[low] >> Self.rankBits != index {
            registers.insert(register, at: low)
        } else if registers[low] < register {
            registers[low] = register
        }
    }

    package mutating func formUnion(_ other: DistinctCount) {
        guard !other.isEmpty else { return }
        guard !isEmpty else { return registers = other.registers }
        var joined: [UInt16] = []
        joined.reserveCapacity(min(Self.registerCount, registers.count + other.registers.count))
        var (own, others) = (0, 0)
        while own < registers.count, others < other.registers.count {
            let (left, right) = (registers[own], other.registers[others])
            let (leftIndex, rightIndex) = (left >> Self.rankBits, right >> Self.rankBits)
            joined.append(leftIndex == rightIndex ? max(left, right) : min(left, right))
            if leftIndex <= rightIndex { own += 1 }
            if rightIndex <= leftIndex { others += 1 }
        }
        registers = joined + registers[own...] + other.registers[others...]
    }

    /// Within 3.3% two times in three, and nearly exact for a few dozen.
    package var estimate: Int {
        guard registers.count > 1 else { return registers.count }
        let all = Double(Self.registerCount)
        let unused = all - Double(registers.count)
        // While many registers are unused, their number tells more than the ranks do.
        let byUnused = all * log(all / unused)
        if byUnused <= 2.5 * all { return Int(byUnused.rounded()) }
        let sum = registers.reduce(unused) { $0 + 1 / Double(UInt64(1) << ($1 & (1 << Self.rankBits - 1))) }
        return Int(min(0.7213 / (1 + 1.079 / all) * all * all / sum, 1e15).rounded())
    }

    /// The standard error of an estimate of so many.
    package static func error(at count: Int) -> Double {
        let load = Double(count) / Double(registerCount)
        return load > 2.5 ? 0.036 * Double(count) : (Double(registerCount) * (exp(load) - load - 1)).squareRoot()
    }
}

extension DistinctCount {
    /// Two bytes for each register, in base64. Nil if there are none.
    var stored: JSON? {
        isEmpty ? nil : Base64.standard.encode(registers.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }).json
    }

    init(stored: Value?) throws(ProfileDamage) {
        guard let stored else { return }
        guard let bytes = try? Base64.standard.decode(stored.bytes), bytes.count.isMultiple(of: 2) else {
            throw .expected("registers in base64")
        }
        registers = (0..<bytes.count / 2).map { UInt16(bytes[2 * $0]) << 8 | UInt16(bytes[2 * $0 + 1]) }
        guard
            registers.indices.dropFirst().allSatisfy({
                registers[$0 - 1] >> Self.rankBits < registers[$0] >> Self.rankBits
            })
        else { throw .expected("registers in order") }
    }
}
