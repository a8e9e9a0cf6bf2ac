// Verifies each base64 line of standard input with OpenSSL's own PKCS#7 code: pkcs7_loop ROOTS.
#include <openssl/evp.h>
#include <openssl/pkcs7.h>
#include <openssl/x509.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
    static char line[1 << 20];
    static unsigned char der[1 << 20];
    X509_STORE *roots = X509_STORE_new();
    if (count != 2 || !X509_STORE_load_file(roots, arguments[1])) return 2;
    while (fgets(line, sizeof line, stdin)) {
        const unsigned char *cursor = der;
        int size = EVP_DecodeBlock(der, (unsigned char *)line, (int)strcspn(line, "\n"));
        PKCS7 *receipt = d2i_PKCS7(NULL, &cursor, size);
        if (!receipt || PKCS7_verify(receipt, NULL, roots, NULL, NULL, 0) != 1) return 1;
        PKCS7_free(receipt);
    }
    return 0;
}
