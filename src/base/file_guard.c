#include "base/file_guard.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"

static bool make_parents(const char *path, RgError *err) {
    char *folder = rg_path_folder(path);
    bool ok = rg_folder_make(folder, err);
    free(folder);
    return ok;
}

bool rg_path_reach_disk(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL); // Some file systems have no need.
    int cause = errno;
    if (descriptor >= 0) close(descriptor);
    errno = cause;
    return ok;
}

static void sync_parent(const char *path) {
    char *folder = rg_path_folder(path);
    rg_path_reach_disk(folder);
    free(folder);
}

bool rg_file_create_private(const char *path, const void *data, size_t size, RgError *err) {
    if (!make_parents(path, err)) return false;
    char *draft = rg_format("%s.XXXXXX", path);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    // A link, unlike a rename, cannot replace what another process made meanwhile.
    bool ok = descriptor >= 0 && write(descriptor, data, size) == (ssize_t)size && fsync(descriptor) == 0 &&
              (link(draft, path) == 0 || errno == EEXIST);
    if (!ok) rg_fail(err, (RgWhere){.file = path}, "cannot be written: %s; choose another place", strerror(errno));
    if (descriptor >= 0) {
        close(descriptor);
        unlink(draft);
        sync_parent(path);
    }
    free(draft);
    return ok;
}

bool rg_file_is_private(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & (S_IRWXG | S_IRWXO));
}

bool rg_file_is_writable(const char *path) {
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0;
}

void rg_file_copy_permissions(const char *from, const char *to) {
    struct stat status;
    if (stat(from, &status) == 0) chmod(to, status.st_mode & 0777);
}

bool rg_file_age(const char *path, double *seconds) {
    struct stat status;
    struct timespec now;
    if (stat(path, &status) != 0 || !timespec_get(&now, TIME_UTC)) return false;
    *seconds = (double)(now.tv_sec - status.st_ctim.tv_sec) + (double)(now.tv_nsec - status.st_ctim.tv_nsec) / 1e9;
    return true;
}

uint64_t rg_file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

int rg_file_lock(const char *path, bool wait, RgError *err) {
    if (!make_parents(path, err)) return RG_LOCK_FAILED;
    char *name = rg_format("%s.lock", path);
    int lock = open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0600), status = -1;
    while (lock >= 0 && (status = flock(lock, LOCK_EX | (wait ? 0 : LOCK_NB))) != 0 && errno == EINTR) {
    }
    int cause = errno;
    free(name);
    if (status == 0) return lock;
    rg_file_unlock(lock);
    rg_fail(err, (RgWhere){.file = path}, "cannot be written: %s; choose another place", strerror(cause));
    return cause == EWOULDBLOCK ? RG_LOCK_TAKEN : RG_LOCK_FAILED;
}

int rg_folder_lock(const char *path) {
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0) flock(lock, LOCK_EX);
    return lock;
}

void rg_file_unlock(int lock) {
    if (lock >= 0) close(lock);
}
