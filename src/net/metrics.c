#include "net/metrics.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/socket.h"
#include "base/thread.h"

enum { CALLER_LIMIT = 16, REQUEST_LIMIT = 4096 };
static const double stall_limit_s = 5, request_limit_s = 2;

typedef struct {
    RgMetric values[RG_METRIC_LIMIT];
    size_t count;
    double taken_s; // 0 before the first.
} Reading;

typedef struct {
    char request[REQUEST_LIMIT + 1];
    size_t size;
    double since_s;
} Caller;

struct RgMetrics {
    uint16_t port;
    RgThread *thread;
    atomic_bool closing;
    int sockets[CALLER_LIMIT + 1]; // The callers', and then the listener.
    Caller callers[CALLER_LIMIT];
    RgMonitor *monitor; // Of the reading.
    Reading reading;
};

static void print_metrics(FILE *out, const Reading *reading) {
    for (size_t i = 0; i < reading->count; i++) {
        const RgMetric *metric = &reading->values[i];
        int length = (int)strcspn(metric->name, "{");
        if (i == 0 || (int)strcspn(metric[-1].name, "{") != length ||
            strncmp(metric[-1].name, metric->name, (size_t)length) != 0) {
            if (metric->help) fprintf(out, "# HELP %.*s %s\n", length, metric->name, metric->help);
            fprintf(out, "# TYPE %.*s %s\n", length, metric->name, metric->counter ? "counter" : "gauge");
        }
        if (isfinite(metric->value)) fprintf(out, "%s %.15g\n", metric->name, metric->value);
        else fprintf(out, "%s %s\n", metric->name, isnan(metric->value) ? "NaN" : metric->value > 0 ? "+Inf" : "-Inf");
    }
}

static bool asks_for(const char *target, const char *path) {
    return strcspn(target, " ?\r\n") == strlen(path) && strncmp(target, path, strlen(path)) == 0;
}

// Prints the body and returns the status.
static const char *print_page(FILE *out, const char *request, const Reading *reading) {
    bool reads = strncmp(request, "GET ", 4) == 0 || strncmp(request, "HEAD ", 5) == 0;
    const char *target = reads ? request + strcspn(request, " ") + 1 : "";
    if (asks_for(target, "/metrics")) {
        print_metrics(out, reading);
        return "200 OK";
    }
    if (!asks_for(target, "/health")) {
        fputs("GET /health or /metrics\n", out);
        return reads ? "404 Not Found" : "400 Bad Request";
    }
    bool healthy = reading->taken_s && rg_clock_seconds() - reading->taken_s < stall_limit_s;
    fputs(healthy ? "ok\n" : reading->taken_s ? "stalled\n" : "starting\n", out);
    return healthy ? "200 OK" : "503 Service Unavailable";
}

static void answer(RgMetrics *metrics, int socket, const char *request) {
    rg_monitor_lock(metrics->monitor);
    Reading reading = metrics->reading;
    rg_monitor_unlock(metrics->monitor);
    char *body = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&body, &size);
    if (!out) return;
    const char *status = print_page(out, request, &reading);
    fclose(out);
    char *reply = rg_format("HTTP/1.1 %s\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
                            "Content-Length: %zu\r\nConnection: close\r\n\r\n%s",
                            status, size, strncmp(request, "HEAD ", 5) == 0 ? "" : body);
    rg_socket_write(socket, reply, strlen(reply));
    free(reply);
    free(body);
}

// Whether the caller is finished with.
static bool hear(RgMetrics *metrics, int socket, Caller *caller) {
    long got = rg_socket_read(socket, caller->request + caller->size, REQUEST_LIMIT - caller->size);
    if (got < 0) return true;
    caller->size += (size_t)got;
    caller->request[caller->size] = '\0';
    bool whole = strstr(caller->request, "\r\n\r\n") || strstr(caller->request, "\n\n");
    if (whole) answer(metrics, socket, caller->request);
    return whole || caller->size == REQUEST_LIMIT || rg_clock_seconds() - caller->since_s > request_limit_s;
}

// A new caller takes the place of the one that has waited longest, so idle ones cannot keep it out.
static void admit(RgMetrics *metrics, int socket) {
    int place = 0;
    for (int i = 0; i < CALLER_LIMIT; i++)
        if (metrics->callers[i].since_s < metrics->callers[place].since_s) place = i;
    rg_socket_close(metrics->sockets[place]);
    metrics->sockets[place] = socket;
    metrics->callers[place] = (Caller){.since_s = rg_clock_seconds()};
}

static void serve(void *user) {
    RgMetrics *metrics = user;
    while (!metrics->closing) {
        bool woken = rg_sockets_wait(metrics->sockets, RG_COUNT(metrics->sockets), 1);
        int socket = rg_socket_accept(metrics->sockets[CALLER_LIMIT]);
        if (socket >= 0) admit(metrics, socket);
        for (int i = 0; i < CALLER_LIMIT; i++) {
            if (metrics->sockets[i] < 0 || !hear(metrics, metrics->sockets[i], &metrics->callers[i])) continue;
            rg_socket_close(metrics->sockets[i]);
            metrics->sockets[i] = -1;
            metrics->callers[i].since_s = 0;
        }
        if (woken) rg_clock_sleep(0.001); // However hard it is called, it leaves the core to the step.
    }
}

static void release(RgMetrics *metrics) {
    for (size_t i = 0; i < RG_COUNT(metrics->sockets); i++) rg_socket_close(metrics->sockets[i]);
    rg_monitor_destroy(metrics->monitor);
    free(metrics);
}

RgMetrics *rg_metrics_open(uint16_t port, RgError *err) {
    int listener = rg_socket_listen_locally(&port, err);
    if (listener < 0) return NULL;
    RgMetrics *metrics = RG_NEW(RgMetrics, 1);
    metrics->port = port;
    for (int i = 0; i < CALLER_LIMIT; i++) metrics->sockets[i] = -1;
    metrics->sockets[CALLER_LIMIT] = listener;
    metrics->monitor = rg_monitor_create();
    metrics->thread = rg_thread_start(serve, metrics, "serves metrics", err);
    if (metrics->thread) return metrics;
    release(metrics);
    return NULL;
}

void rg_metrics_close(RgMetrics *metrics) {
    if (!metrics) return;
    metrics->closing = true;
    rg_socket_shut(metrics->sockets[CALLER_LIMIT]);
    rg_thread_join(metrics->thread);
    release(metrics);
}

uint16_t rg_metrics_port(const RgMetrics *metrics) {
    return metrics->port;
}

void rg_metrics_publish(RgMetrics *metrics, const RgMetric *values, size_t count) {
    if (!metrics || !rg_monitor_try_lock(metrics->monitor)) return; // The next step's will do.
    Reading *reading = &metrics->reading;
    reading->count = count < RG_METRIC_LIMIT ? count : RG_METRIC_LIMIT;
    if (count) memcpy(reading->values, values, reading->count * sizeof *values);
    reading->taken_s = rg_clock_seconds();
    rg_monitor_unlock(metrics->monitor);
}
