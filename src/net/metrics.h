// For operators: /health and /metrics (Prometheus text) over HTTP on a loopback port, answered by a thread of its own.
#pragma once
#include "base/error.h"

typedef struct RgMetrics RgMetrics;

enum { RG_METRIC_LIMIT = 64 };

// The texts are not copied, so use literals.
typedef struct {
    const char *name; // Such as "redgem_players" or "redgem_drops_total{cause=\"timeout\"}". Keep a family together.
    const char *help;
    double value;
    bool counter; // It only rises. Otherwise it is a gauge.
} RgMetric;

RgMetrics *rg_metrics_open(uint16_t port, RgError *err); // Port 0 selects any that is free.
void rg_metrics_close(RgMetrics *metrics);               // Ignores NULL.
uint16_t rg_metrics_port(const RgMetrics *metrics);

// Call it each step; it never waits or allocates, and ignores NULL. /health answers 503 until the first call, and when
// there has been none for 5 s.
void rg_metrics_publish(RgMetrics *metrics, const RgMetric *values, size_t count);
