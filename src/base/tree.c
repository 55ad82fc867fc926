#include "base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_guard.h"

char *rg_path_of_program(void) {
    char *path = realpath("/proc/self/exe", NULL);
    return path ? path : realpath(program_invocation_name, NULL);
}

char *rg_path_real(const char *path) {
    return realpath(path, NULL);
}

bool rg_path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool rg_path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool rg_file_is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_mode & S_IXUSR;
}

static bool fail_to_write(const char *path, RgError *err) {
    return rg_fail(err, (RgWhere){.file = path}, "cannot be written: %s; choose another place", strerror(errno));
}

char *rg_folder_make_temporary(const char *folder, const char *prefix, RgError *err) {
    char *path = rg_format("%s/.%s-XXXXXX", folder, prefix);
    if (mkdtemp(path)) return path;
    fail_to_write(folder, err);
    free(path);
    return NULL;
}

char *rg_folder_make_scratch(const char *prefix, RgError *err) {
    const char *chosen = getenv("TMPDIR"), *folder = chosen && chosen[0] ? chosen : "/tmp";
    char *path = rg_folder_make_temporary(folder, prefix, err);
    if (!path) rg_fail(err, (RgWhere){.file = folder}, "cannot hold temporary files; set TMPDIR to a folder that can");
    return path;
}

bool rg_file_remove(const char *path) {
    return unlink(path) == 0;
}

void rg_folder_remove_if_empty(const char *path) {
    rmdir(path);
}

bool rg_file_copy(const char *from, const char *to, bool is_program, RgError *err) {
    char *folder = rg_path_folder(to);
    bool ok = rg_folder_make(folder, err);
    free(folder);
    if (!ok) return false;
    int in = open(from, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (in < 0) return rg_fail(err, (RgWhere){.file = from}, "cannot be opened: %s; check the path", strerror(errno));
    int out = open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, is_program ? 0777 : 0666);
    ssize_t copied = out < 0 ? -1 : 1;
    while (copied > 0) copied = sendfile(out, in, NULL, 1 << 30);
    ok = copied == 0 || fail_to_write(to, err);
    if (out >= 0 && close(out) != 0) ok = fail_to_write(to, err);
    close(in);
    return ok;
}

bool rg_tree_copy(const char *from, const char *to, RgError *err) {
    if (!rg_folder_exists(from)) return rg_file_copy(from, to, false, err);
    RgTexts names = rg_folder_list(from);
    bool ok = true;
    RG_EACH (name, names) {
        char *source = rg_path_join(from, *name), *copy = rg_path_join(to, *name);
        ok = ok && rg_tree_copy(source, copy, err);
        free(source);
        free(copy);
    }
    rg_texts_free(&names);
    return ok;
}

bool rg_tree_move(const char *from, const char *to, RgError *err) {
    return rename(from, to) == 0 || fail_to_write(to, err);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void rg_tree_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

uint64_t rg_tree_size(const char *path) {
    if (!rg_folder_exists(path)) return rg_file_size(path);
    RgTexts names = rg_folder_list(path);
    uint64_t size = 0;
    RG_EACH (name, names) {
        char *inner = rg_path_join(path, *name);
        size += rg_tree_size(inner);
        free(inner);
    }
    rg_texts_free(&names);
    return size;
}
