import ReceiptWire

/// What a server can say of a product.
enum ServerField: String, CaseIterable {
    case id, store, type, period, group, level, price, currency, territory, territories, entitlement, retired, active
    case trial, app, environment
    case appleID = "apple-id"
    case googleID = "google-id"
    case basePlan = "base-plan"
    case familyShareable = "family-shareable"

    /// The folded names under which the plain format takes it, best first. In a table with both, `id` is the row's own.
    var names: [String] {
        switch self {
        case .id: ["productid", "storeproductid", "productidentifier", "id", "sku"]
        case .appleID: ["appleid", "appleproductid", "iosproductid", "appstoreproductid", "appstoreid", "iosid"]
        case .googleID:
            ["googleid", "googleproductid", "androidproductid", "playproductid", "googleplayid", "androidid"]
        case .store: ["store", "platform"]
        case .type: ["type", "producttype", "kind"]
        case .period: ["period", "billingperiod", "duration", "durationdays", "perioddays"]
        case .group: ["group", "subscriptiongroup", "groupid", "subscriptiongroupid"]
        case .basePlan: ["baseplan", "baseplanid"]
        case .familyShareable: ["familyshareable", "familysharable", "familysharing"]
        case .active: ["active", "isactive", "enabled"]
        case .trial: ["trial", "freetrial", "trialperiod", "trialduration", "trialdays", "freetrialdays"]
        case .app: ["app", "bundleid", "packagename", "appid", "application"]
        case .environment: ["environment", "env"]
        default: [rawValue]
        }
    }

    static let ids: [ServerField] = [.id, .appleID, .googleID]
}

extension Store {
    init?(spelled text: String) {
        switch text.folded {
        case "apple", "ios", "appstore", "appleappstore", "macos", "itunes": self = .apple
        case "google", "android", "play", "googleplay", "playstore", "googleplaystore": self = .google
        default: return nil
        }
    }
}

extension ProductType {
    init?(spelled text: String) {
        let word = text.folded
        switch word.hasSuffix("subscription") ? String(word.dropLast("subscription".count)) : word {
        case "consumable": self = .consumable
        case "nonconsumable", "lifetime": self = .nonConsumable
        case "nonrenewing", "nonrenewable", "prepaid": self = .nonRenewing
        case "autorenewable", "autorenewing", "autorenew", "recurring", "renewable": self = .autoRenewable
        case "onetime", "inapp", "managed": self = .oneTime
        case "" where !word.isEmpty, "subs": self = .subscription
        default: return nil
        }
    }
}

extension Bool {
    init?(spelled text: String) {
        switch text.folded {
        case "true", "t", "yes", "y", "1", "on", "x", "wahr", "vrai", "ja": self = true
        case "false", "f", "no", "n", "0", "off", "falsch", "faux", "nein": self = false
        default: return nil
        }
    }
}
