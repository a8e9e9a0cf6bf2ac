import ReceiptProfile

/// What shows that a change to the settings of a source that worked before was a mistake.
struct SettingsMistake: Error, CustomStringConvertible {
    let description: String

    /// Nil if the records that were read under the new settings look sound.
    init?(in profile: Profile) {
        let keys = profile.cells.keys
        let symptom: String
        if keys.contains(where: \.isForeign), !keys.contains(where: { $0.isBelievable && $0.app != nil }) {
            symptom = "no record is of your app. Check app"
        } else if !keys.contains(where: { $0.family != nil }) {
            symptom = "no record is of a known family. Check column and schemas"
        } else if keys.contains(where: \.isDiscredited), !keys.contains(where: \.isBelievable) {
            symptom = "no record is validly signed. Check trust and the stores' keys"
        } else {
            return nil
        }
        description = "since its settings changed, \(symptom); nothing was stored"
    }
}
