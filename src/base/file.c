#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open_file(int descriptor, RgWhere where, size_t limit, RgBytes *out, RgError *err) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return rg_fail(err, where, "is not a regular file; name a file");
    size_t size = (size_t)status.st_size;
    if (size > limit) return rg_fail(err, where, "has %zu bytes and the limit is %zu; make it smaller", size, limit);
    RgBytes bytes = {rg_alloc(size + 1, 1), 0};
    while (bytes.size < size) {
        ssize_t got = read(descriptor, bytes.data + bytes.size, size - bytes.size);
        if (got == 0) break;
        if (got > 0) bytes.size += (size_t)got;
        else if (errno != EINTR) {
            rg_fail(err, where, "cannot be read: %s", strerror(errno));
            free(bytes.data);
            return false;
        }
    }
    *out = bytes;
    return true;
}

bool rg_file_read(const char *path, size_t limit, RgBytes *out, RgError *err) {
    RgWhere where = {.file = path};
    *out = (RgBytes){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe would otherwise wait for ever.
    if (descriptor < 0) return rg_fail(err, where, "cannot be opened: %s; check the path", strerror(errno));
    bool ok = read_open_file(descriptor, where, limit, out, err);
    close(descriptor);
    return ok;
}

static RgBytes utf16_to_utf8(RgBytes wide) {
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    size_t high = wide.data[0] == 0xff;
    RgBytes text = {rg_alloc(wide.size * 2 + 1, 1), 0};
    uint32_t surrogate = 0;
    for (size_t at = 2; at + 1 < wide.size; at += 2) {
        uint32_t point = (uint32_t)wide.data[at + high] << 8 | wide.data[at + 1 - high];
        if (point >> 10 == 0x36) {
            surrogate = point & 0x3ff;
            continue;
        }
        if (point >> 10 == 0x37) point = 0x10000 + (surrogate << 10 | (point & 0x3ff));
        int following = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
        text.data[text.size++] = (uint8_t)(lead[following] | point >> 6 * following);
        while (following--) text.data[text.size++] = (uint8_t)(0x80 | (point >> 6 * following & 0x3f));
    }
    return text;
}

char *rg_file_read_text(const char *path, size_t limit, RgError *err) {
    RgBytes bytes;
    if (!rg_file_read(path, limit, &bytes, err) || !bytes.data) return NULL;
    if (bytes.size >= 2 && (!memcmp(bytes.data, "\xff\xfe", 2) || !memcmp(bytes.data, "\xfe\xff", 2))) {
        RgBytes wide = bytes;
        bytes = utf16_to_utf8(wide);
        free(wide.data);
    }
    char *text = (char *)bytes.data, *out = text;
    if (strlen(text) != bytes.size) {
        free(text);
        rg_fail(err, (RgWhere){.file = path}, "holds a zero byte, so it is not text; save it as UTF-8");
        return NULL;
    }
    for (const char *in = strncmp(text, "\xef\xbb\xbf", 3) ? text : text + 3; *in; in++) {
        if (*in != '\r') *out++ = *in;
        else if (in[1] != '\n') *out++ = '\n';
    }
    *out = '\0';
    return text;
}

static bool write_whole(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wbe");
    if (!file) return false;
    bool ok = size == 0 || fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && ok;
}

bool rg_file_write(const char *path, const void *data, size_t size, RgError *err) {
    char *folder = rg_path_folder(path);
    bool ok = rg_folder_make(folder, err);
    free(folder);
    if (!ok) return false;

    struct stat status;
    bool special = lstat(path, &status) == 0 && !S_ISREG(status.st_mode); // A rename would replace /dev/stdout itself.
    char *draft = rg_format("%s.%ld.tmp", path, (long)getpid());
    ok = special ? write_whole(path, data, size) : write_whole(draft, data, size) && rename(draft, path) == 0;
    if (!ok) {
        rg_fail(err, (RgWhere){.file = path}, "cannot be written: %s; choose another place", strerror(errno));
        unlink(draft);
    }
    free(draft);
    return ok;
}

bool rg_file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool rg_file_is_same(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool rg_folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool rg_folder_make(const char *path, RgError *err) {
    if (rg_folder_exists(path)) return true;
    char *parent = rg_path_folder(path);
    bool ok = strcmp(parent, path) == 0 || rg_folder_make(parent, err);
    free(parent);
    if (!ok) return false;
    if (mkdir(path, 0777) == 0) return true;
    const char *cause = strerror(errno);
    return rg_folder_exists(path) ||
           rg_fail(err, (RgWhere){.file = path}, "cannot be made a folder: %s; choose another place", cause);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

RgTexts rg_folder_list(const char *path) {
    RgTexts names = {0};
    DIR *folder = opendir(path);
    if (!folder) return names;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.') RG_PUSH(names, rg_copy_text(entry->d_name));
    closedir(folder);
    RG_SORT(names, compare_names);
    return names;
}

char *rg_path_join(const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0] || strcmp(folder, ".") == 0) return rg_copy_text(name);
    return rg_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

char *rg_path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return rg_copy_text(".");
    return rg_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

const char *rg_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static char *find_in_any_case(const char *folder, const char *name) {
    char *path = rg_path_join(folder, name);
    if (access(path, F_OK) == 0) return path;
    free(path);
    path = NULL;
    RgTexts names = rg_folder_list(folder);
    RG_EACH (candidate, names)
        if (!path && strcasecmp(*candidate, name) == 0) path = rg_path_join(folder, *candidate);
    rg_texts_free(&names);
    return path;
}

char *rg_path_find(const char *folder, const char *relative) {
    char *parts = rg_copy_text(relative), *rest = NULL, *path = rg_copy_text(relative[0] == '/' ? "/" : folder);
    for (char *part = strtok_r(parts, "/\\", &rest); part && path; part = strtok_r(NULL, "/\\", &rest)) {
        char *deeper = find_in_any_case(path, part);
        free(path);
        path = deeper;
    }
    free(parts);
    return path;
}

bool rg_path_is_inside(const char *folder, const char *path) {
    char *outer = realpath(folder, NULL), *inner = realpath(path, NULL);
    size_t length = outer ? strlen(outer) : 0;
    bool inside = outer && inner && strncmp(outer, inner, length) == 0 &&
                  (length == 1 || inner[length] == '/' || inner[length] == '\0');
    free(outer);
    free(inner);
    return inside;
}

static char *user_path(const char *variable, const char *under_home, const char *name) {
    const char *chosen = getenv(variable), *home = getenv("HOME");
    if (chosen && chosen[0] == '/') return rg_format("%s/redgem/%s", chosen, name);
    return home && home[0] ? rg_format("%s/%s/redgem/%s", home, under_home, name) : NULL;
}

char *rg_path_user_settings(const char *name) {
    return user_path("XDG_CONFIG_HOME", ".config", name);
}

char *rg_path_user_data(const char *name) {
    return user_path("XDG_DATA_HOME", ".local/share", name);
}
