#include "base/file_guard.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

static bool make_parents(const char *path, RgError *err) {
    char *folder = rg_path_folder(path);
    bool ok = rg_folder_make(folder, err);
    free(folder);
    return ok;
}

static void sync_parent(const char *path) {
    char *folder = rg_path_folder(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(folder);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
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

void rg_file_unlock(int lock) {
    if (lock >= 0) close(lock);
}
