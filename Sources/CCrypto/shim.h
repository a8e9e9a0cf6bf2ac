#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>
#include <openssl/x509v3.h>

// These wrap macros and variadic functions, which Swift cannot import.
static inline STACK_OF(X509) *rw_certificates_new(void) { return sk_X509_new_null(); }
static inline void rw_certificates_free(STACK_OF(X509) *list) { sk_X509_free(list); }
static inline int rw_certificates_push(STACK_OF(X509) *list, X509 *item) { return sk_X509_push(list, item); }
static inline int rw_certificates_count(const STACK_OF(X509) *list) { return sk_X509_num(list); }
static inline X509 *rw_certificates_at(const STACK_OF(X509) *list, int index) { return sk_X509_value(list, index); }
static inline void rw_free(void *memory) { OPENSSL_free(memory); }
static inline EVP_PKEY *rw_generate_rsa(size_t bits) { return EVP_PKEY_Q_keygen(NULL, NULL, "RSA", bits); }
static inline EVP_PKEY *rw_generate_ec(const char *curve) { return EVP_PKEY_Q_keygen(NULL, NULL, "EC", curve); }

// The empty password keeps libcrypto from asking for one on the terminal.
static inline EVP_PKEY *rw_read_private_key(const void *pem, int size) {
    BIO *source = BIO_new_mem_buf(pem, size);
    EVP_PKEY *key = source ? PEM_read_bio_PrivateKey(source, NULL, NULL, (void *)"") : NULL;
    BIO_free(source);
    return key;
}

/// PKCS#8 in DER, which the caller frees.
static inline int rw_write_private_key(const EVP_PKEY *key, unsigned char **encoded) {
    PKCS8_PRIV_KEY_INFO *info = EVP_PKEY2PKCS8(key);
    int size = info ? i2d_PKCS8_PRIV_KEY_INFO(info, encoded) : 0;
    PKCS8_PRIV_KEY_INFO_free(info);
    return size;
}
