/// Who sells a product, as far as the words around its id say.
enum Seller: Equatable {
    case store(Store)
    case otherProvider

    /// Nil if the words name none, or more than one.
    init?(namedIn words: [String]) {
        let sellers = words.compactMap { word -> Seller? in
            switch word {
            case "ios", "apple", "appstore", "storekit", "itunes", "macos": .store(.apple)
            case "android", "google", "play", "playstore", "googleplay": .store(.google)
            case "stripe", "web", "amazon", "huawei", "paddle", "paypal", "steam", "samsung", "windows", "roku":
                .otherProvider
            default: nil
            }
        }
        guard let first = sellers.first, sellers.allSatisfy({ $0 == first }) else { return nil }
        self = first
    }

    var store: Store? { if case .store(let store) = self { store } else { nil } }

    /// The seller in the `else` of a test for this one.
    var alternative: Seller? { store.map { .store($0 == .apple ? .google : .apple) } }
}
