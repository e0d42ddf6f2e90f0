/* How well a name fits what was typed. The case of ASCII letters does not count. */
#ifndef KITH_CLI_LSP_MATCH_H
#define KITH_CLI_LSP_MATCH_H

typedef enum kith_lsp_fit {
    KITH_LSP_FITS_WHOLE,
    KITH_LSP_FITS_START,
    KITH_LSP_FITS_LOOSELY, /* it has those letters in that order */
    KITH_LSP_DOES_NOT_FIT
} kith_lsp_fit;

enum {
    KITH_LSP_MOST_MATCHES = 1000 /* in one answer, the best first */
};

kith_lsp_fit kith_lsp_match(const char *name, const char *typed);

#endif
