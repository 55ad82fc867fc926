// One pose within another as a single pose, as an instance and the root of its prefab become. A pose has no shear, so
// an uneven outer scale goes to the nearest axes of the inner one. Unlike a product of matrices, that can be undone.
#pragma once
#include "base/math.h"

RgPose rg_pose_product(const RgPose *outer, const RgPose *inner);
// Each gives the one factor from the other. A scale that a zero has hidden comes back as 1.
RgPose rg_pose_outer_factor(const RgPose *product, const RgPose *inner);
RgPose rg_pose_inner_factor(const RgPose *product, const RgPose *outer);
