// Regions: objects whose `region` property names a scene file that is only in the world while a camera or a player is
// near. Here is where they lie, which are wanted, and how one is put in and taken out. game/streamer.h paces that.
#pragma once
#include "world/instance.h"

typedef enum {
    RG_REGION_AWAY,
    RG_REGION_READING,
    RG_REGION_ARRIVING, // Some of its scenery is placed. Nothing in it moves or runs yet.
    RG_REGION_PRESENT,
    RG_REGION_LEAVING,
    RG_REGION_BROKEN // Its file could not be read, which was reported.
} RgRegionState;

// It stays at one address until rg_regions_survey finds it away or broken with its object gone, or the level ends.
typedef struct RgRegion {
    RgObjectId id;
    char *name; // Its object's key, after those of the regions that it is in.
    char *file; // Its property, when it was last read. Or NULL.
    RgRegionState state;
    bool pinned;

    // As of the last survey. Meters.
    bool usable; // Its object is there, active, and names a file.
    bool wanted;
    float nearest; // From its bounds to a follower. Infinite if none is in reach.
    float distance;
    RgPoint center;
    RgVec2 across; // Its own X, level and of unit length.
    RgVec3 half_size;

    // From arriving to leaving.
    RgObjectId root; // A child of its object, and the parent of the file's.
    RgSceneInstance *instance;
    uint32_t placed; // Items of its plan.
    uint32_t light;  // The id of its volume of baked light, or 0.
} RgRegion;

typedef RG_ARRAY(RgRegion *) RgRegionList;

// Finding them (survey.c).

const RgRegionList *rg_world_regions(const RgWorld *world);         // In the order that they were made.
RgRegion *rg_region_of(const RgWorld *world, RgObjectId id);        // That this object stands for, or NULL.
RgRegion *rg_region_home(const RgWorld *world, RgObjectId id);      // That this object came with or is under, or NULL.
double rg_region_distance(const RgRegion *region, RgPoint point);   // 0 within its bounds.
void rg_regions_follow(RgWorld *world, RgObjectId id, bool follow); // Beside cameras and what is tagged "player".
bool rg_region_measure(const RgWorld *world, RgRegion *region);     // As a survey does. True if its reach changed.
// Measures every region, and decides which are wanted. Its cost is that of the regions plus that of the followers.
void rg_regions_survey(RgWorld *world);
bool rg_regions_are_followed_near(const RgWorld *world, RgPoint point, float distance); // As of the last survey.

typedef enum {
    RG_GROUND_PRESENT, // Every region there is, if there is any.
    RG_GROUND_MISSING, // One is broken.
    RG_GROUND_AWAITED
} RgRegionGround;

enum { RG_WIDEST_GROUND_MARGIN = 6 }; // Meters.

// Of the regions within `margin` of the point, as the last survey placed them.
RgRegionGround rg_regions_ground(const RgWorld *world, RgPoint point, float margin);

// Putting one in (arrival.c). Each changes its state.

// Takes the plan, even on failure, and places none of it yet.
bool rg_region_open(RgWorld *world, RgRegion *region, RgPlan *plan, RgError *err);
// Places about `most` more objects, less those that are gone or elsewhere. What moves or has a script stays inactive
// until the call that finishes, which makes the region present. Returns how many it took.
uint32_t rg_region_place(RgWorld *world, RgRegion *region, uint32_t most);

// Taking one out (departure.c). The caller destroys what these append, so that scripts hear of it.

// Lets go of what was carried off or has wandered to a follower. Appends what moves or has a script.
void rg_region_depart(RgWorld *world, RgRegion *region, RgObjectIds *doomed);
// Appends up to `most` of what is left. Nothing once it is empty.
void rg_region_list_remains(const RgWorld *world, const RgRegion *region, uint32_t most, RgObjectIds *doomed);
RgPlan *rg_region_close(RgWorld *world, RgRegion *region); // Then this, which hands back the plan.
// Appends the wanderers that no follower is near any more. Each is back at home when its region next arrives.
void rg_regions_list_lost(RgWorld *world, RgObjectIds *doomed);

// What outlasts a region, and the level too (memory.c).

// An object from the name of a level to one from a region's name to one whose keys are those of what is gone. A change
// counts from a region's next arrival.
json_t *rg_regions_gone(RgWorld *world);
void rg_regions_set_gone(RgWorld *world, const char *level, const char *region, const char *key, bool gone);
void rg_regions_set_level(RgWorld *world, const char *name);   // Which outlives the world.
void rg_regions_note_destroyed(RgWorld *world, RgObjectId id); // By a script: so it stays gone, if it is a region's.
// As rg_object_key, but also for one that has outlasted its region.
const char *rg_object_lasting_key(const RgWorld *world, const RgObject *object);
