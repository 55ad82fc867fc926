// What one client knows of a server's entities, and what to tell it next: the changes since what it acknowledged,
// those that are nearest and have waited longest first.
#pragma once
#include "net/replication/entities.h"

typedef struct RgViewer RgViewer;

RgViewer *rg_viewer_create(uint32_t player);
void rg_viewer_destroy(RgViewer *viewer, RgEntities *entities); // Ignores NULL.

// At each update: first this, which counts it among the `watchers` of what is in range. It makes a full search at every
// `period`-th update.
void rg_viewer_look(RgViewer *viewer, RgEntities *entities, RgPoint center, uint32_t period);
// Then, once their shares are up to date, this. It stops adding records when it has `budget` bytes.
void rg_viewer_write(RgViewer *viewer, const RgEntities *entities, const RgSnapshotHead *head, RgWriter *writer,
                     size_t budget);
void rg_viewer_acknowledge(RgViewer *viewer, const RgEntities *entities, uint32_t heard, uint32_t also_heard);

// How many updates lie between its reports of the entity's pose, lately. 0 if it does not know of it.
float rg_viewer_gap(const RgViewer *viewer, uint32_t id);
