#include "base/folder_watch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"

// A lone .glb may lie in a home folder, all of which is not worth walking.
enum { MOST_FOLDERS = 2048 };
// An editor that saves by renaming takes several steps, a few milliseconds apart.
enum { QUIET_MS = 15 };
static const double longest_burst = 0.1; // Seconds.

typedef struct {
    int descriptor;
    char *prefix; // Its path from the top, with a last slash. "" for the top.
} Folder;

struct RgFolderWatch {
    int events;
    char *top;
    bool (*wanted)(const char *path);
    RgReport *report;
    RG_ARRAY(Folder) folders;
    RgTexts changed;
    RgMap changed_set;
    RgMap being_written; // Hashes of the paths that were written to and not yet closed.
};

// Takes `path`. Returns whether it is wanted.
static bool note(RgFolderWatch *watch, char *path) {
    uint64_t key = rg_hash_text(0, path);
    bool wanted = watch->wanted(path);
    rg_map_remove(&watch->being_written, key);
    if (wanted && !rg_map_get(&watch->changed_set, key, NULL)) {
        rg_map_set(&watch->changed_set, key, 0);
        RG_PUSH(watch->changed, path);
    } else free(path);
    return wanted;
}

static Folder *find_folder(RgFolderWatch *watch, int descriptor) {
    RG_EACH (folder, watch->folders)
        if (folder->descriptor == descriptor) return folder;
    return NULL;
}

static bool add_folder(RgFolderWatch *watch, const char *path, const char *prefix) {
    if (watch->folders.count == MOST_FOLDERS) {
        rg_report(watch->report, RG_WARNING, (RgWhere){.file = watch->top},
                  "has over %d folders, and saves in the deepest are not noticed; give the game a folder of its own",
                  MOST_FOLDERS);
        return false;
    }
    int descriptor =
        inotify_add_watch(watch->events, path,
                          IN_ONLYDIR | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_EXCL_UNLINK);
    if (descriptor < 0 && errno == ENOSPC)
        rg_report(watch->report, RG_WARNING, (RgWhere){.file = watch->top},
                  "cannot be watched in full, so some saves are not noticed; raise fs.inotify.max_user_watches");
    if (descriptor < 0 || find_folder(watch, descriptor)) return false;
    RG_PUSH(watch->folders, (Folder){descriptor, rg_copy_text(prefix)});
    return true;
}

// Links to folders are not followed, since a game's files must lie within it.
static bool is_folder(DIR *listing, const struct dirent *entry) {
    struct stat status;
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    return fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode);
}

// Shallow folders first. Each is watched before it is listed, so that no file can slip between the two.
static void add_tree(RgFolderWatch *watch, const char *prefix, bool note_files) {
    RgTexts queue = {0};
    RG_PUSH(queue, rg_copy_text(prefix));
    for (uint32_t i = 0; i < queue.count; i++) {
        const char *at = queue.items[i];
        char *path = rg_format("%s/%s", watch->top, at);
        DIR *listing = add_folder(watch, path, at) ? opendir(path) : NULL;
        for (const struct dirent *entry; listing && (entry = readdir(listing));) {
            if (entry->d_name[0] == '.') continue;
            if (is_folder(listing, entry)) RG_PUSH(queue, rg_format("%s%s/", at, entry->d_name));
            else if (note_files) note(watch, rg_format("%s%s", at, entry->d_name));
        }
        if (listing) closedir(listing);
        free(path);
    }
    rg_texts_free(&queue);
}

static void drop_tree(RgFolderWatch *watch, const char *prefix) {
    for (uint32_t i = watch->folders.count; i-- > 0;) {
        Folder *folder = &watch->folders.items[i];
        if (strncmp(folder->prefix, prefix, strlen(prefix)) != 0) continue;
        inotify_rm_watch(watch->events, folder->descriptor);
        free(folder->prefix);
        RG_SWAP_REMOVE(watch->folders, i);
    }
}

// A link is whole as soon as it is made, and is never closed.
static bool is_link(const RgFolderWatch *watch, const char *relative) {
    char *path = rg_path_join(watch->top, relative);
    struct stat status;
    bool link = lstat(path, &status) == 0 && (S_ISLNK(status.st_mode) || status.st_nlink > 1);
    free(path);
    return link;
}

// Returns whether it may be part of a save.
static bool take_event(RgFolderWatch *watch, const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW) { // Events were lost, so anything may have changed.
        drop_tree(watch, "");
        add_tree(watch, "", true);
        return true;
    }
    const Folder *folder = find_folder(watch, event->wd);
    if (!folder || !event->len || event->name[0] == '.') return false;
    char *path = rg_format("%s%s%s", folder->prefix, event->name, event->mask & IN_ISDIR ? "/" : "");
    if (event->mask & IN_ISDIR) {
        if (event->mask & (IN_CREATE | IN_MOVED_TO)) add_tree(watch, path, true);
        else if (event->mask & (IN_DELETE | IN_MOVED_FROM)) drop_tree(watch, path);
    } else if (!(event->mask & (IN_MODIFY | IN_CREATE)) || (event->mask & IN_CREATE && is_link(watch, path))) {
        return note(watch, path);
    } else if (watch->wanted(path)) rg_map_set(&watch->being_written, rg_hash_text(0, path), 0);
    free(path);
    return event->mask & IN_ISDIR;
}

static bool take_events(RgFolderWatch *watch) {
    _Alignas(struct inotify_event) char buffer[16384];
    bool saving = false;
    for (ssize_t size; (size = read(watch->events, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            saving |= take_event(watch, event);
            at += sizeof *event + event->len;
        }
    }
    return saving;
}

RgFolderWatch *rg_folder_watch_open(const char *folder, bool (*wanted)(const char *path), RgReport *report) {
    RgFolderWatch *watch = RG_NEW(RgFolderWatch, 1);
    *watch = (RgFolderWatch){inotify_init1(IN_NONBLOCK | IN_CLOEXEC), rg_copy_text(folder), wanted, report};
    if (watch->events >= 0) add_tree(watch, "", false);
    else
        rg_report(report, RG_WARNING, (RgWhere){.file = folder},
                  "cannot be watched (%s), so saves are not noticed; raise fs.inotify.max_user_instances",
                  strerror(errno));
    return watch;
}

void rg_folder_watch_close(RgFolderWatch *watch) {
    if (!watch) return;
    if (watch->events >= 0) close(watch->events);
    RG_EACH (folder, watch->folders) free(folder->prefix);
    free(watch->folders.items);
    rg_texts_free(&watch->changed);
    rg_map_free(&watch->changed_set);
    rg_map_free(&watch->being_written);
    free(watch->top);
    free(watch);
}

void rg_folder_watch_take(RgFolderWatch *watch, RgTexts *paths) {
    if (watch->events < 0 || !take_events(watch)) return;
    double end = rg_clock_seconds() + longest_burst;
    while (rg_clock_seconds() < end && poll(&(struct pollfd){watch->events, POLLIN}, 1, QUIET_MS) > 0)
        take_events(watch);
    // One that is being written again comes back when it is closed.
    RG_EACH (path, watch->changed) {
        if (rg_map_get(&watch->being_written, rg_hash_text(0, *path), NULL)) free(*path);
        else RG_PUSH(*paths, *path);
    }
    watch->changed.count = 0;
    rg_map_clear(&watch->changed_set);
}
