/// Which fields give which roles.
extension Family {
    static func filledRoles(of fields: [Field]) -> [RoleSet] {
        var roles = [[Role]](repeating: [], count: fields.count)
        for field in fields {
            guard let role = field.role else { continue }
            roles[role.isOfDocument ? 0 : owner(of: field, among: fields)].append(role)
        }
        return roles.map { RoleSet(($0 + roles[0]).map(RoleSet.init)) }
    }

    /// The field of the entity that `field` describes, or else the root.
    private static func owner(of field: Field, among fields: [Field]) -> Int {
        sequence(first: field.id) { fields[$0].parent }.first { fields[$0].entity != nil } ?? 0
    }

    /// The fields that give `role` to the entities at `entityField`. Those that fill it come first.
    func fields(giving role: Role, toEntityAt entityField: Int) -> [Field] {
        let giving = fields.filter { field in
            field.gives(role) && (role.isOfDocument || [0, entityField].contains(Self.owner(of: field, among: fields)))
        }
        return giving.filter { $0.role == role } + giving.filter { $0.role != role }
    }

    /// The normal word for one of a field's values, such as `billing_error` for the expiration intent 2.
    package func meaning(of constant: Field.Constant) -> String? { constant.meaning.map { meanings[Int($0)].text } }
}
