// Players' state in an SQLite database (docs/protocol.md).
#include <sqlite3.h>
#include <string.h>

#include "base/file_guard.h"
#include "base/library.h"
#include "net/store/backend.h"

// clang-format off
#define FUNCTIONS(X) \
    X(open_v2) X(close) X(db_config) X(db_readonly) X(busy_timeout) X(errcode) X(errmsg) X(exec) X(prepare_v2) X(step) \
    X(reset) X(finalize) X(bind_blob) X(bind_text) X(column_blob) X(column_bytes) X(column_int)
// clang-format on
#define FIELD(name) __typeof__(&sqlite3_##name) name;
#define NAME(name) "sqlite3_" #name,

enum { APPLICATION_ID = 0x5247504c, SCHEMA_VERSION = 1, SMALLEST_PAGE = 512, BUSY_WAIT_MS = 2000 }; // The id is "RGPL".

typedef struct {
    RgStoreBackend base;
    struct {
        FUNCTIONS(FIELD)
    } sql;
    char *path;
    int lock;
    sqlite3 *handle;
    sqlite3_stmt *write, *read;
} Database;

static bool refuse_damaged(const Database *database, const char *detail, RgError *err) {
    return rg_fail(err, (RgWhere){.file = database->path},
                   "is damaged (%s); restore it from a backup, or move it away to start with no players", detail);
}

static bool explain(const Database *database, RgError *err) {
    int code = database->sql.errcode(database->handle);
    const char *detail = database->sql.errmsg(database->handle);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return refuse_damaged(database, detail, err);
    return rg_fail(err, (RgWhere){.file = database->path}, "cannot be used: %s; %s", detail,
                   code == SQLITE_BUSY ? "close the other program that is changing it"
                                       : "check the disk's free space and the file's permissions");
}

static bool run(Database *database, const char *statements, RgError *err) {
    return database->sql.exec(database->handle, statements, NULL, NULL, NULL) == SQLITE_OK || explain(database, err);
}

static bool prepare(Database *database, const char *text, sqlite3_stmt **statement, RgError *err) {
    return database->sql.prepare_v2(database->handle, text, -1, statement, NULL) == SQLITE_OK || explain(database, err);
}

static bool ask_number(Database *database, const char *query, int *number, RgError *err) {
    sqlite3_stmt *statement;
    if (!prepare(database, query, &statement, err)) return false;
    bool ok = database->sql.step(statement) == SQLITE_ROW || explain(database, err);
    if (ok) *number = database->sql.column_int(statement, 0);
    database->sql.finalize(statement);
    return ok;
}

static bool begin(RgStoreBackend *backend, RgError *err) {
    return run((Database *)backend, "BEGIN IMMEDIATE", err);
}

static bool commit(RgStoreBackend *backend, RgError *err) {
    return run((Database *)backend, "COMMIT", err);
}

static void roll_back(RgStoreBackend *backend) {
    RgError ignored; // Some failures have rolled back already.
    run((Database *)backend, "ROLLBACK", &ignored);
}

static bool write_state(RgStoreBackend *backend, const RgPlayerState *state, RgError *err) {
    Database *database = (Database *)backend;
    database->sql.bind_blob(database->write, 1, state->key.bytes, RG_KEY_SIZE, SQLITE_STATIC);
    database->sql.bind_text(database->write, 2, state->name, -1, SQLITE_STATIC);
    database->sql.bind_blob(database->write, 3, state->data, (int)state->size, SQLITE_STATIC);
    bool ok = database->sql.step(database->write) == SQLITE_DONE || explain(database, err);
    database->sql.reset(database->write);
    return ok;
}

static bool read_state(RgStoreBackend *backend, const RgPublicKey *key, RgBytes *out, RgError *err) {
    Database *database = (Database *)backend;
    database->sql.bind_blob(database->read, 1, key->bytes, RG_KEY_SIZE, SQLITE_STATIC);
    int status = database->sql.step(database->read);
    if (status == SQLITE_ROW) {
        const void *data = database->sql.column_blob(database->read, 0);
        *out = rg_store_copy(data, (size_t)database->sql.column_bytes(database->read, 0));
    }
    bool ok = status == SQLITE_ROW || status == SQLITE_DONE || explain(database, err);
    database->sql.reset(database->read);
    return ok;
}

static void close_database(RgStoreBackend *backend) {
    Database *database = (Database *)backend;
    if (database->handle) {
        database->sql.finalize(database->write);
        database->sql.finalize(database->read);
        database->sql.close(database->handle);
    }
    rg_file_unlock(database->lock);
    free(database->path);
    free(database);
}

// Only reads.
static bool inspect(Database *database, bool *is_new, RgError *err) {
    RgWhere where = {.file = database->path};
    int id = 0, version = 0, tables = 0, faults = 0;
    if (!ask_number(database, "PRAGMA application_id", &id, err) ||
        !ask_number(database, "PRAGMA user_version", &version, err))
        return false;
    if (id == APPLICATION_ID && version > SCHEMA_VERSION)
        return rg_fail(err, where, "has version %d and this redgem reads up to %d; use a newer redgem", version,
                       SCHEMA_VERSION);
    if (!ask_number(database, "SELECT count(*) FROM sqlite_master", &tables, err)) return false;
    *is_new = !id && !version && !tables;
    if (!*is_new && id != APPLICATION_ID)
        return rg_fail(err, where, "is another program's database; choose another file");
    return ask_number(database, "SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'", &faults,
                      err) &&
           (!faults || refuse_damaged(database, "it fails SQLite's integrity check", err));
}

static bool create_schema(Database *database, RgError *err) {
    char *schema = rg_format("BEGIN IMMEDIATE; PRAGMA application_id = %d; PRAGMA user_version = %d;"
                             "CREATE TABLE players (key BLOB PRIMARY KEY NOT NULL, name TEXT, state BLOB NOT NULL,"
                             " saved_at TEXT NOT NULL); COMMIT",
                             APPLICATION_ID, SCHEMA_VERSION);
    bool ok = run(database, schema, err);
    free(schema);
    return ok;
}

static bool open_database(Database *database, RgError *err) {
    static const char *const names[] = {FUNCTIONS(NAME)};
    RgWhere where = {.file = database->path};
    if (database->lock == RG_LOCK_TAKEN)
        return rg_fail(err, where, "is in use by another server; stop that one, or choose another file");
    if (database->lock < 0 || !rg_library_load("libsqlite3.so.0", names, RG_COUNT(names), &database->sql,
                                               "to keep players; install SQLite (Debian: libsqlite3-0)", err))
        return false;
    // SQLite would take a single byte for an empty database, and discard the log of one that was emptied.
    char *log = rg_format("%s-wal", database->path);
    uint64_t size = rg_file_size(database->path), log_size = rg_file_size(log);
    free(log);
    if (size < SMALLEST_PAGE && size) return refuse_damaged(database, "it is cut short", err);
    if (!size && log_size) return refuse_damaged(database, "only its -wal file is left", err);

    // Without "./", a name such as ":memory:" or "file:x" would mean something else to SQLite.
    char *name = rg_format("%s%s", database->path[0] == '/' ? "" : "./", database->path);
    int status = database->sql.open_v2(name, &database->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL);
    free(name);
    if (status != SQLITE_OK) return explain(database, err);
    if (database->sql.db_readonly(database->handle, "main"))
        return rg_fail(err, where, "is read-only; let this user write it");
    database->sql.busy_timeout(database->handle, BUSY_WAIT_MS);
    database->sql.db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL); // Until it has proved good.
    bool is_new = false;
    return inspect(database, &is_new, err) && run(database, "PRAGMA synchronous = FULL", err) &&
           (!is_new || create_schema(database, err)) &&
           prepare(database,
                   "INSERT INTO players (key, name, state, saved_at) VALUES (?1, ?2, ?3, datetime('now')) ON CONFLICT"
                   " (key) DO UPDATE SET name = coalesce(?2, name), state = ?3, saved_at = excluded.saved_at",
                   &database->write, err) &&
           prepare(database, "SELECT state FROM players WHERE key = ?1", &database->read, err) &&
           run(database, "PRAGMA journal_mode = WAL", err) &&
           database->sql.db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL) == SQLITE_OK;
}

RgStore *rg_store_open_sqlite(const char *path, RgError *err) {
    Database *database = RG_NEW(Database, 1);
    database->base = (RgStoreBackend){begin, write_state, read_state, commit, roll_back, close_database};
    database->path = rg_copy_text(path);
    database->lock = rg_file_lock(path, false, err);
    if (open_database(database, err)) return rg_store_start(&database->base, true, err);
    close_database(&database->base);
    return NULL;
}
