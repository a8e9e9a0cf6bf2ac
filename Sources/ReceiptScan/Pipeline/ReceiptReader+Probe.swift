import ReceiptDumps
import ReceiptFormats
import ReceiptWire

extension ReceiptReader: ReceiptProbe {
    package func likeness(ofText text: Bytes) -> Likeness {
        switch glance(at: text) {
        case .unrelated: .unrelated
        case .damaged: .damaged
        case .repairable: .repairable
        case .sound: .sound
        }
    }

    package func standing(ofObject object: Value) -> Standing {
        switch glance(at: object) {
        case .unrelated: .unrelated
        case .receiptOrRow: .receiptOrRow
        case .receipt: .receipt
        }
    }
}
