/// What Amazon's Simple Notification Service signs of a message.
package enum SNSText {
    private static let keys: [String] = [
        "Message", "MessageId", "Subject", "SubscribeURL", "Timestamp", "Token", "TopicArn", "Type",
    ]

    package static func signed(in envelope: JSON) -> Bytes {
        keys.compactMap { key in envelope[key]?.string.map { "\(key)\n\($0)\n" } }.joined().utf8Bytes
    }
}
