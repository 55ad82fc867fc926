// Stands in for GNU libiconv (1.1 MB), which conda-forge's SDL loads though the C library converts text as well.
#include <iconv.h>

iconv_t libiconv_open(const char *to, const char *from);
size_t libiconv(iconv_t converter, char **in, size_t *in_size, char **out, size_t *out_size);
int libiconv_close(iconv_t converter);

iconv_t libiconv_open(const char *to, const char *from) {
    return iconv_open(to, from);
}

size_t libiconv(iconv_t converter, char **in, size_t *in_size, char **out, size_t *out_size) {
    return iconv(converter, in, in_size, out, out_size);
}

int libiconv_close(iconv_t converter) {
    return iconv_close(converter);
}
