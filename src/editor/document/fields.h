// The fields of a text scene's object, as JSON that people also write by hand.
#pragma once
#include "world/components.h"

// Merges `patch`, which has exact names and no children, into `fields`. `table` is the file's "objects", or NULL.
// `inherits` says that it changes an object that has values from elsewhere, so taking one away must be written.
void rg_fields_merge(json_t *fields, const json_t *patch, const json_t *table, bool inherits);
json_t *rg_fields_member(json_t *fields, const char *name, json_t *(*make)(void)); // Made if it is missing.
void rg_fields_set(json_t *fields, const char *name, json_t *value); // Takes it, and keeps the spelling that is there.

// Writes the parts in which `pose` differs from `was`. `inner` is an RgPlanItem's, which both include.
void rg_fields_write_pose(json_t *fields, const RgPose *pose, const RgPose *was, const RgPose *inner);
RgPose rg_fields_read_pose(const json_t *fields, RgPose was, const RgPose *inner);
RgPose rg_pose_without(const RgPose *pose, const RgPose *inner); // `inner` may be NULL.
RgPose rg_pose_seen_from(const RgAffine *frame, const RgAffine *placed);
RgVec3 rg_quat_to_degrees(RgQuat rotation); // With the fewest digits that give it back.

// With the fewest digits that give the same floats back.
json_t *rg_json_float(float value);
json_t *rg_json_floats(const float *values, int count);
json_t *rg_json_point(RgPoint point);
// Numbers are as short as they can be. Unless it is `compact`, what fits shares a line. The caller frees it.
char *rg_json_text(const json_t *value, bool compact);
