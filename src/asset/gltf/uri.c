#include "asset/gltf/uri.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

static const char file_scheme[] = "file://";

static bool has_prefix(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

bool rg_uri_is_data(const char *uri) {
    return has_prefix(uri, "data:");
}

bool rg_uri_is_remote(const char *uri) {
    return strstr(uri, "://") && !has_prefix(uri, file_scheme);
}

static int hex_value(char digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

char *rg_uri_unescape(const char *uri, size_t *size) {
    char *text = rg_copy_text(uri), *out = text;
    for (const char *in = uri; *in; in++) {
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out++ = (char)(hex_value(in[1]) * 16 + hex_value(in[2]));
            in += 2;
        } else *out++ = *in;
    }
    *out = '\0';
    if (size) *size = (size_t)(out - text);
    return text;
}

// -1 for anything but a digit of base 64, in its plain or its URL-safe alphabet.
static int base64_value(uint8_t digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    if (digit == '+' || digit == '-') return 62;
    return digit == '/' || digit == '_' ? 63 : -1;
}

static bool decode_base64_in_place(RgBytes *bytes) {
    size_t written = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t at = 0; at < bytes->size && bytes->data[at] != '='; at++) {
        int value = base64_value(bytes->data[at]);
        if (value < 0 && isspace(bytes->data[at])) continue;
        if (value < 0) return false;
        bits = bits << 6 | (uint32_t)value;
        bit_count += 6;
        if (bit_count >= 8) bytes->data[written++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    bytes->data[written] = 0;
    bytes->size = written;
    return true;
}

bool rg_uri_decode_data(const char *uri, RgBytes *out) {
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma) return false;
    bool base64 = (size_t)(comma - uri) >= strlen(marker) && has_prefix(comma - strlen(marker), marker);
    out->data = (uint8_t *)rg_uri_unescape(comma + 1, &out->size);
    if (!base64 || decode_base64_in_place(out)) return true;
    free(out->data);
    *out = (RgBytes){0};
    return false;
}

char *rg_uri_find_file(const char *model_path, const char *uri) {
    if (!uri[0] || strlen(uri) >= PATH_MAX) return NULL;
    if (has_prefix(uri, file_scheme)) uri += strlen(file_scheme);
    char *folder = rg_path_folder(model_path), *name = rg_uri_unescape(uri, NULL);
    char *path = rg_path_find(folder, name);
    if (!path) path = rg_path_find(folder, uri); // Some exporters do not escape a percent sign in a file's name.
    free(name);
    free(folder);
    return path;
}
