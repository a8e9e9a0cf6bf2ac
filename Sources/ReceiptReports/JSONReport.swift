import ReceiptFindings
import ReceiptWire

extension Report {
    /// The report for programs. Keys are only ever added to it.
    package var json: JSON {
        let counts = [JSON.Member("total", total.json)] + verdicts.map { JSON.Member($0.name, $0.count.json) }
        return [
            "report_version": 1, "complete": problems.isEmpty, "problems": problems, "records": JSON.object(counts),
            "findings": findings.map(\.json),
            "groups": groups.map { group, count -> JSON in
                [
                    "family": group.family, "version": group.version, "environment": group.environment.orNull,
                    "signature": group.signature, "count": count,
                ]
            },
            "signers": signers.map { signer, count -> JSON in
                [
                    "name": signer.name, "fingerprint": signer.fingerprint, "digest": signer.digest,
                    "expires": signer.expires, "count": count,
                ]
            },
            "encodings": JSON.object(encodings.map { JSON.Member($0.name, $0.count.json) }),
            "largest_record_bytes": largestRecord,
            "sources": sources.map { source -> JSON in
                [
                    "source": source.path, "layout": source.layout.orNull, "records": source.records,
                    "rows_passed_over": source.passedOver,
                ]
            },
        ]
    }
}

extension Finding {
    fileprivate var json: JSON {
        JSON(omittingNil: [
            "id": id, "kind": subject.kind, "severity": severity, "family": subject.family, "path": subject.path,
            "value": subject.value, "count": count, "share": (share * 1e6).rounded() / 1e6,
            "first_seen": firstSeen.orNull, "last_seen": lastSeen.orNull, "message": message, "examples": examples,
        ])
    }
}
