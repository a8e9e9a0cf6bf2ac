import ReceiptMint
import ReceiptWire
import Testing

#if os(Linux)
    /// The command under a library that makes libcrypto refuse SHA-1 signatures, as RHEL 9's policy does.
    struct CryptoPolicyTests {
        private static let policy: String = """
            #define _GNU_SOURCE
            #include <dlfcn.h>
            #include <openssl/evp.h>
            typedef int Setter(EVP_PKEY_CTX *, const EVP_MD *);
            int EVP_PKEY_CTX_set_signature_md(EVP_PKEY_CTX *context, const EVP_MD *digest) {
                if (EVP_MD_get_type(digest) == NID_sha1) return 0;
                return ((Setter *)dlsym(RTLD_NEXT, __func__))(context, digest);
            }
            """

        private func scan(_ record: String) throws -> Workspace.Run {
            let workspace = try Workspace(
                dump: [record], with: ["policy.c": Self.policy, "google.pub": Shared.mint.root.licenceKey])
            return try workspace.run(
                """
                clang -shared -fPIC policy.c -o policy.so -lcrypto || exit 9
                LD_PRELOAD=./policy.so receiptwatch scan dump --google-key google.pub --history h.db --format json
                """)
        }

        private func sha1Receipt(by root: TestRoot) throws -> String {
            var style = TestCertificate.PKCS7Style()
            style.digest = .sha1
            let mint = Mint(root: root, schemas: Shared.schemas)
            return Base64.standard.encode(try mint.appReceipt(Shared.customer.account.receiptAttributes, style: style))
        }

        @Test func aRefusedSignatureIsAProblemAndNoForgery() throws {
            let records = [
                try sha1Receipt(by: Shared.mint.root), Shared.record("apple.transaction-receipt"),
                Shared.record("google.purchase"),
            ]
            for record in records {
                let run = try scan(record)
                #expect(run.status == 2)
                #expect(try run.findings.isEmpty)
                #expect(run.errors.contains("1 record could not be verified: this machine's crypto policy"))
                #expect(run.errors.contains("left out 1 part"))
            }
        }

        @Test func aStrangersChainIsStillUntrusted() throws {
            let run = try scan(sha1Receipt(by: TestRoot(owner: "Forger")))
            #expect(run.status == 1)
            #expect(try run.failingKinds == ["untrusted-signature"])
        }

        @Test func otherDigestsAreVerified() throws {
            #expect(try scan(Shared.record("apple.transaction")).status == 0)
        }
    }
#endif
