#include "net/metrics.h"

#include <arpa/inet.h>
#include <unistd.h>

#include "base/socket.h"
#include "support/test.h"

static int call(const RgMetrics *metrics) {
    struct sockaddr_in address = {AF_INET, htons(rg_metrics_port(metrics)), {htonl(INADDR_LOOPBACK)}};
    int caller = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(caller, (struct sockaddr *)&address, sizeof address), 0);
    return caller;
}

typedef struct {
    char text[4096];
} Reply;

static Reply ask(const RgMetrics *metrics, const char *request) {
    Reply reply = {0};
    int caller = call(metrics);
    rg_socket_write(caller, request, strlen(request));
    for (long size = 0, got = 0; got >= 0 && rg_sockets_wait(&caller, 1, 10); size += got)
        got = rg_socket_read(caller, reply.text + size, sizeof reply.text - 1 - (size_t)size);
    close(caller);
    return reply;
}

TEST(health_and_metrics_follow_what_is_published) {
    RgError err;
    RgMetrics *metrics = rg_metrics_open(0, &err);
    Reply reply = ask(metrics, "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assert_mentions(reply.text, "HTTP/1.1 503");
    RgMetric values[] = {{"players", "Who is in.", 3},
                         {"drops_total{cause=\"left\"}", "Who went.", 12345678901, true},
                         {"drops_total{cause=\"timeout\"}", "Who went.", 0, true},
                         {"step_seconds", NULL, NAN}};
    rg_metrics_publish(metrics, values, RG_COUNT(values));
    reply = ask(metrics, "GET /health HTTP/1.0\n\n");
    assert_mentions(reply.text, "200 OK");
    reply = ask(metrics, "GET /metrics?x=1 HTTP/1.1\r\n\r\n");
    assert_mentions(reply.text, "\r\n\r\n# HELP players Who is in.\n# TYPE players gauge\nplayers 3\n"
                                "# HELP drops_total Who went.\n# TYPE drops_total counter\n"
                                "drops_total{cause=\"left\"} 12345678901\ndrops_total{cause=\"timeout\"} 0\n"
                                "# TYPE step_seconds gauge\nstep_seconds NaN\n");
    assert_null(rg_metrics_open(rg_metrics_port(metrics), &err));
    assert_mentions(err.text, "choose another port");
    rg_metrics_close(metrics);
}

TEST(idle_and_senseless_callers_keep_nobody_waiting) {
    RgError err;
    RgMetrics *metrics = rg_metrics_open(0, &err);
    rg_metrics_publish(metrics, NULL, 0);
    int idle[40];
    for (size_t i = 0; i < RG_COUNT(idle); i++) idle[i] = call(metrics);
    char endless[10000] = {0};
    Reply reply = ask(metrics, memset(endless, 'x', sizeof endless - 1));
    assert_string_equal(reply.text, "");
    const char *cases[][2] = {
        {"\n\n", "400"}, {"GET /../health HTTP/1.1\r\n\r\n", "404"}, {"HEAD /health HTTP/1.1\r\n\r\n", "200"}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        reply = ask(metrics, cases[i][0]);
        assert_mentions(reply.text, cases[i][1]);
    }
    rg_metrics_close(metrics);
    for (size_t i = 0; i < RG_COUNT(idle); i++) close(idle[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(health_and_metrics_follow_what_is_published),
        cmocka_unit_test(idle_and_senseless_callers_keep_nobody_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
