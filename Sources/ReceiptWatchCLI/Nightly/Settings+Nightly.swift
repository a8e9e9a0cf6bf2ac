import Foundation
import ReceiptAlerts
import ReceiptConfig
import ReceiptWire

/// The keys of the configuration that say what `run` pulls, writes and sends.
extension Settings {
    /// Each item of a list, or its mistake, so that one mistake stops no other item.
    func list<Item>(_ key: String, _ read: (Tree, _ number: Int) throws(TreeError) -> Item) -> [Result<Item, Failure>] {
        guard let configuration else { return [] }
        return configuration.items(of: key).enumerated().map { place, item in
            Result { () throws(Failure) in
                try configuration.read(item) { item throws(TreeError) in try read(item, place + 1) }
            }
        }
    }

    var reportFiles: [Result<(path: String, format: ReportFormat), Failure>] {
        list("reports") { item, _ throws(TreeError) in
            let endings = ReportFormat.byEnding.map(\.key).listed("or")
            return try item.parsed(expecting: "a file that ends in \(endings)") { path in
                ReportFormat(ofFile: path).map { (pathBesideConfiguration(path), $0) }
            }
        }
    }

    var destinations: [Result<Destination, Failure>] {
        list("alerts") { item, number throws(TreeError) in
            try Destination(item, number: number, variables: ProcessInfo.processInfo.environment)
        }
    }

    func heartbeat() throws(Failure) -> Endpoint? {
        try configuration?.read("heartbeat") { item throws(TreeError) in
            if item.text == nil { try item.rejectKeys(outside: ["url", "url-from"]) }
            return try Endpoint(item, variables: ProcessInfo.processInfo.environment)
        }
    }

    /// The settings of a `catalog pull` for each item of `pull:`.
    var pulls: [Result<Settings, Failure>] {
        let command = Command.catalogPull
        let items = list("pull") { item, _ throws(TreeError) in
            if item.text == nil { try item.rejectFlags(outside: ["store"] + command.ownOptions.map(\.name)) }
            let stores = Command.storesToPull.keys.sorted()
            let store = try (item.text == nil ? item.required("store") : item).parsed(expecting: stores.listed("or")) {
                stores.contains($0) ? $0 : nil
            }
            return (store: store, item: item)
        }
        return items.map { named in
            Result { () throws(Failure) in
                let (store, item) = try named.get()
                let flags = [
                    Option.output.name: [pathBesideConfiguration(store + ".json")],
                    Option.now.name: [now.description],
                ]
                let shared = try Settings(
                    command: command, flags: flags, operands: [store], configuration: configuration, clock: now)
                return try configuration?.read(item) { item throws(TreeError) in
                    try shared.overridden(by: item, in: command.ownOptions)
                } ?? shared
            }
        }
    }

    /// Where the pulls write.
    var snapshotPaths: [String] { pulls.compactMap { try? $0.get()[.output] } }
}

extension Tree {
    /// As at the top of the file, a key may have `_` for `-`.
    func rejectFlags(outside allowed: [String]) throws(TreeError) {
        try rejectKeys(outside: allowed + allowed.map { $0.replacing("-", with: "_") })
    }
}
