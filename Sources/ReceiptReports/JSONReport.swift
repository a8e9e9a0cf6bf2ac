import ReceiptFindings
import ReceiptWire

extension Report {
    /// The report for programs. `docs/report.schema.json` describes it. Keys are only ever added to it.
    package var json: JSON {
        let counts = [JSON.Member("total", total.json)] + verdicts.map { JSON.Member($0.name, $0.count.json) }
        let report: JSON = [
            "report_version": 1, "complete": problems.isEmpty, "problems": problems, "records": JSON.object(counts),
            "findings": findings.map { $0.json(isFailing: fails($0)) }, "could_not_judge": unjudged,
            "not_checked": notChecked,
            "catalogs": catalogSources.map { ["source": $0.path, "layout": $0.layout] as JSON },
            "stale_acceptances": staleAcceptances.map(\.id), "actions": actions,
            "first_day": (period?.lowerBound).orNull, "last_day": (period?.upperBound).orNull,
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
        let extras = JSON(omittingNil: [
            "news": news, "checks": checks.nonEmpty, "checks_left_out": checksLeftOut.nonEmpty,
        ])
        return report.overlaid(with: extras).overlaid(with: coverage?.json ?? [:])
    }
}

extension Coverage {
    fileprivate var json: JSON {
        let additions = suggestions.map {
            JSON(omittingNil: [
                "family": $0.family, "shows": $0.shows, "gain": $0.gain.roundedDown, "finding": $0.finding,
                "example": $0.example,
            ])
        }
        return ["coverage": share.roundedDown, "fixtures_to_add": additions]
    }
}

extension Double {
    /// To six places, and never up to 1.
    fileprivate var roundedDown: Double { (self * 1e6).rounded(.down) / 1e6 }
}

extension Finding {
    fileprivate func json(isFailing: Bool) -> JSON {
        let origin: JSON? =
            switch evidence.origin {
            case .segment(let name): ["side": "segment", "segment": name]
            case .store: ["side": "store"]
            case nil: nil
            }
        let segments = evidence.segments.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) }
        let details = JSON(omittingNil: [
            "product": product, "suggestion": suggestion, "severity": severity, "state": state, "failing": isFailing,
            "count": count, "customers": customers, "amounts": amounts?.json,
            "without_price": amounts?.purchasesWithoutPrice,
            "share": (share * 1e6).rounded() / 1e6,
            "first_seen": firstSeen.orNull, "last_seen": lastSeen.orNull, "message": message, "examples": examples,
            "notes": notes.nonEmpty, "related": related.map(\.json).nonEmpty, "breaks": breaks.nonEmpty,
            "environments": evidence.environments.map(\.rawValue).sorted().nonEmpty, "before": evidence.before?.json,
            "after": evidence.before == nil ? nil : evidence.after.json, "segments": segments.nonEmpty.map(JSON.object),
            "origin": origin, "side": side, "products": products.nonEmpty, "meaning": meaning, "causes": causes,
            "next_step": nextStep, "manual_entry": subject.kind.manualEntry,
            "confined_to": evidence.confinement.map { ["dimension": $0.dimension, "name": $0.name] as JSON },
            "extension": schemaExtension,
            "accepted": acceptance.map { JSON(omittingNil: ["reason": $0.reason, "until": $0.until]) },
        ])
        return subject.json.overlaid(with: details)
    }
}

extension Finding.Subject {
    fileprivate var json: JSON {
        JSON(omittingNil: ["id": id, "kind": kind, "family": family, "path": path, "value": value])
    }
}

extension Share {
    fileprivate var json: JSON { ["count": hits, "of": trials] }
}
