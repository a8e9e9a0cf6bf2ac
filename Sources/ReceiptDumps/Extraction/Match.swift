import ReceiptFormats
import ReceiptWire

/// A place in a row that should hold a receipt, with what lay around it.
struct Match {
    let cell: Cell
    /// The list item that holds it, whose other members are its columns.
    var item: Value?
    var recognized: RecognizedObject?
    /// The signature that its wrapper has for it.
    var signature: Bytes?
    /// The id of the Pub/Sub message whose data it is.
    private(set) var messageID: String?

    /// The key under which a Pub/Sub message has its notification.
    static let pubSubDataKey: String = "data"

    /// Google's notifications have no id but their message's, which is lost once they are taken out of it.
    func withID(ofMessage message: Value) -> Match {
        var match = self
        match.messageID = messageID ?? message.pubSubMessageID
        return match
    }

    /// Tells the items of one list apart. JSON in a string is parsed anew each time, so its document cannot.
    var placeOfItem: Int? { item?.index }
}
