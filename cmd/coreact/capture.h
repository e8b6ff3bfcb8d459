/* The readers' context: which host the rows of a stream belong to, and which topology. */
#ifndef COREACT_CAPTURE_H
#define COREACT_CAPTURE_H

#include "common/read/parts.h"
#include "machines.h"

/* What is known of the stream being read. */
typedef struct {
    VEC(Machine *) machines;
    Machine *latest;
    Machine *named;      /* by the last banner or report */
    Topology *topology;  /* the last one listed */
    Topology *unclaimed; /* the same, if the hosts that it describes are still to come */
    uint64_t rows_at_start, rows_at_topology, errors_at_start;
    const char *lack;   /* what to say if there are no rows */
    size_t banner_cpus; /* or 0 */
    uint64_t banner_line;
    bool is_after_banner, has_several_hosts;
    bool keeps_name; /* a report has named the host, so banners within it do not */
} Stream;

typedef struct {
    Recorder recorder;
    Machines machines;
    VEC(Topology *) topologies;
    const Topology *given_topology; /* by the user, for every host */
    const Topology *lone_topology;  /* the last that came in a stream with no capture */
    bool topologies_follow;         /* such a one came after the captures that it describes */
    size_t placed_machines;         /* those that came before it */
    Stream stream;
} Capture;

/* For Reading; the context is a Capture. */
void capture_begin(Input *in, void *context);
void capture_end(Input *in, void *context);
void capture_idle(void *context);
extern const Parting capture_parting;

/* The track of a host; with no name, of the one that goes by the stream's. */
Track *capture_track(Capture *capture, Text name);

/* Stops the capture of the host named before, if any. The rows that follow are this one's. */
Track *capture_name_host(Capture *capture, Text name, size_t stated_cpus);

/* The rows that follow name no host either, but are not the last one's. */
Track *capture_another_host(Capture *capture);

/* The track of the host named last in this stream, else of the one that goes by the stream's. */
Track *capture_named_track(Capture *capture);

/* The topology that is being listed, or a new one. */
Topology *capture_topology(Capture *capture);

/* After the last stream. If there was only topology, it becomes a host with no samples. */
void capture_finish(Capture *capture);

void capture_free(Capture *capture);

#endif
