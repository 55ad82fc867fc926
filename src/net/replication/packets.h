// What a server and its clients tell each other over a link. Every function here is pure: a decoder takes any bytes,
// says whether they are well formed, and points into them for its blobs.
// A server counts steps, and sends an update at every `interval`-th. Updates and inputs are numbered from 1.
#pragma once
#include "net/replication/quantize.h"
#include "platform/input.h"

enum { RG_REPLICATION_VERSION = 1 };

// The first byte.
typedef enum {
    RG_PACKET_INPUT = 1, // From a client, unreliable.
    RG_PACKET_SNAPSHOT,  // From a server, unreliable.
    RG_PACKET_LEVEL,     // From a server.
    RG_PACKET_ROSTER,    // From a server.
    RG_PACKET_MESSAGE,   // From either.
} RgPacketKind;

enum {
    RG_NAME_SIZE = 33,            // A player's, with its zero.
    RG_LONGEST_REQUEST = 4096,    // Bytes of values.
    RG_LONGEST_EVENT = 60000,     // Likewise.
    RG_MOST_SHARED_BYTES = 800,   // For one object, so that all of it fits in a snapshot.
    RG_LONGEST_ORIGIN_TEXT = 200, // Bytes.
    RG_MOST_KNOWN = 4096,         // Objects that one client hears of at a time.
    RG_BASELINES = 16,            // How many of an object's last places a client keeps.
};

// A player's step (input_packet.c).

typedef struct {
    RgInput input;        // With nothing typed.
    RgQuat view_rotation; // Of their camera.
    RgVec3 view_offset;   // From their object to it.
    float field_of_view;  // Radians.
    uint32_t seen_step;   // The server's step that their screen showed.
} RgControls;

// Each input goes several times, which makes up for lost packets.
enum { RG_INPUTS_A_PACKET = 8, RG_STEPS_BETWEEN_INPUTS = 2 };

typedef struct {
    uint8_t epoch;       // Counts levels.
    uint32_t heard;      // The newest update that arrived, or 0.
    uint32_t also_heard; // Bit n is the update n + 1 before it.
    uint32_t first, count;
    RgControls controls[RG_INPUTS_A_PACKET];
} RgInputPacket;

void rg_input_packet_encode(RgWriter *writer, const RgInputPacket *packet);
bool rg_input_packet_decode(RgBlob blob, RgInputPacket *packet);

// The world (snapshot.c).

typedef enum {
    RG_ORIGIN_SCENE,    // Stands for the level's script.
    RG_ORIGIN_AUTHORED, // The `item` of a level or a region, whose key hashes to `check`.
    RG_ORIGIN_COPY,     // Spawned from such an object.
    RG_ORIGIN_FILE,     // Spawned from the `item` of the prefab file `text`.
    RG_ORIGIN_PART,     // The `item` that came with the spawned object whose id is `check`.
    RG_ORIGIN_EMPTY,    // Made by a script, with the name `text`.
    RG_ORIGIN_COUNT
} RgOriginKind;

// How a client finds or makes its own copy of an object.
typedef struct {
    RgOriginKind kind;
    uint32_t item, check;
    RgBlob text;
} RgOrigin;

// One value of an object beside its pose. The keys of fields start at RG_FIRST_FIELD_KEY.
typedef struct {
    uint16_t key;
    RgBlob value;
} RgShareChange;

enum { RG_FIRST_FIELD_KEY = 32 };

typedef struct {
    uint32_t handle; // This client's short name for the object.
    bool leaves, destroyed;

    uint32_t id; // Unless 0, the client may not know the object yet, and `origin` is set.
    RgOrigin origin;

    bool posed, jumped, turned;
    uint32_t baseline_age; // Updates since the one that `offset` is measured from. 0 measures from the anchor.
    uint32_t rest_age;     // Updates since it set off from rest, or 0.
    int64_t offset[3];
    RgPackedRotation rotation; // If `turned`; otherwise the baseline's.

    uint32_t share_count;
    const RgShareChange *shares;
} RgRecord;

// The object that the client predicts, exactly.
typedef struct {
    uint32_t id; // Or 0.
    RgPoint position;
    RgQuat rotation;
    RgVec3 linear, angular; // A character's `linear` is its momentum.
    uint64_t ground;        // The address of the moving thing that it stands on, or 0.
    RgVec3 footing;         // Its place in that one's space.
} RgOwnState;

typedef struct {
    uint8_t epoch;
    uint32_t update;
    uint32_t input; // The last that was played.
    RgOwnState own; // Its position, on the grid, is the anchor.
} RgSnapshotHead;

enum { RG_MOST_RECORDS = 256, RG_MOST_SHARE_CHANGES = 1024 };

typedef struct {
    RgSnapshotHead head;
    uint32_t record_count, share_count;
    RgRecord records[RG_MOST_RECORDS];
    RgShareChange shares[RG_MOST_SHARE_CHANGES];
} RgSnapshot;

// Returns the anchor.
RgGridPoint rg_snapshot_begin(RgWriter *writer, const RgSnapshotHead *head);
// `last_origin` starts as zeroes in each snapshot.
void rg_snapshot_add(RgWriter *writer, const RgRecord *record, RgOrigin *last_origin);
void rg_snapshot_end(RgWriter *writer);
bool rg_snapshot_decode(RgBlob blob, RgSnapshot *snapshot);

// The reliable ones (notices.c).

typedef struct {
    uint8_t epoch;
    uint32_t player;   // Who the client is.
    uint32_t interval; // Steps from one update to the next.
    uint32_t step, start_step;
    uint64_t seed;
    char name[256];
} RgLevelNotice;

void rg_level_notice_encode(RgWriter *writer, const RgLevelNotice *notice);
bool rg_level_notice_decode(RgBlob blob, RgLevelNotice *notice);

typedef struct {
    uint32_t player;
    bool left;
    char name[RG_NAME_SIZE]; // Clean.
} RgRosterEntry;

// A roster packet is its kind and then any number of these, each in whole bytes.
void rg_roster_entry_encode(RgWriter *writer, const RgRosterEntry *entry);
bool rg_roster_entry_decode(RgReader *reader, RgRosterEntry *entry);

typedef struct {
    uint8_t epoch;
    uint64_t address; // Of the object that it is for. 0 is the level's script.
    uint32_t name;    // Hashed.
    RgBlob values;    // A list, as in values.h.
} RgMessage;

void rg_message_encode(RgWriter *writer, const RgMessage *message);
bool rg_message_decode(RgBlob blob, bool from_client, RgMessage *message);
