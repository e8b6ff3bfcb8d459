#include "capture.h"

#include "common/base/system.h"

void capture_begin(Input *in, void *context)
{
    Capture *capture = context;
    capture->recorder.in = in;
    capture->stream = (Stream){
        .rows_at_start = capture->recorder.rows,
        .errors_at_start = error_count(),
        .lack = "no sample of single CPUs; record with mpstat -T -P ALL INTERVAL "
                "or sar -P ALL INTERVAL, and keep more than the Average lines",
    };
}

/* Gives the last lone topology to the hosts that have none, and says whether there were any. */
static bool place_machines(Capture *capture)
{
    bool any = false;
    while (capture->placed_machines < capture->machines.all.count) {
        Host *host = &capture->machines.all.items[capture->placed_machines++]->host;
        any |= !host->topology;
        if (!host->topology)
            host->topology = capture->lone_topology;
    }
    return any;
}

/* The first listing shows whether the user puts each before its captures or after them. */
static void take_lone_topology(Capture *capture, const Topology *topology)
{
    capture->lone_topology = topology;
    capture->topologies_follow |= place_machines(capture);
}

static Machine *add_machine(Capture *capture, Text name)
{
    Machine *machine = machines_add(&capture->machines, name, &capture->recorder);
    machine->host.topology = capture->given_topology;
    if (!capture->given_topology && !capture->topologies_follow)
        machine->host.topology = capture->lone_topology;
    return machine;
}

/* Any machine may be called localhost, and containers may all have their host's name. */
static bool may_be(const Machine *machine, const Input *in, size_t stated_cpus)
{
    if (stated_cpus && machine->host.stated_cpus && stated_cpus != machine->host.stated_cpus)
        return false;
    if (in->host.n && machine->prefix_host)
        return text_is(in->host, machine->prefix_host);
    return machine->is_in_stream || !text_starts(machine->host.name, "localhost");
}

static Machine *machine_named(Capture *capture, Text name, size_t stated_cpus)
{
    const Input *in = capture->recorder.in;
    Machine *machine = machines_find(&capture->machines, name);
    if (!machine || !may_be(machine, in, stated_cpus))
        machine = add_machine(capture, name);
    if (stated_cpus)
        machine->host.stated_cpus = stated_cpus;
    if (in->host.n && !machine->prefix_host)
        machine->prefix_host = text_dup(in->host);
    return machine;
}

/* To be freed. */
static char *name_of_stream(const Input *in)
{
    if (in->host.n)
        return text_dup(in->host);
    return in->label == NO_LABEL ? text_dup(text_of(in->name))
                                 : easprintf("%s:%d", in->name, in->label);
}

static void describe(const Capture *capture, Machine *machine, const Topology *topology)
{
    machine->has_own_topology = true;
    if (!capture->given_topology)
        machine->host.topology = topology;
}

static Track *turn_to(Capture *capture, Machine *machine)
{
    Stream *stream = &capture->stream;
    if (!machine->is_in_stream)
        *vec_push(&stream->machines) = machine;
    machine->is_in_stream = true;
    if (stream->unclaimed)
        describe(capture, machine, stream->unclaimed);
    stream->unclaimed = NULL;
    stream->latest = machine;
    return &machine->track;
}

static Track *track_named(Capture *capture, Text name, size_t stated_cpus)
{
    const Input *in = capture->recorder.in;
    bool is_nameless = name.n == 0 || (in->host.n && text_starts(name, "localhost"));
    char *own = is_nameless ? name_of_stream(in) : NULL;
    Machine *machine = machine_named(capture, own ? text_of(own) : name, stated_cpus);
    free(own);
    return turn_to(capture, machine);
}

Track *capture_track(Capture *capture, Text name)
{
    Machine *latest = capture->stream.latest;
    return latest && text_equal(latest->track.novelty.past->name, name)
               ? turn_to(capture, latest)
               : track_named(capture, name, 0);
}

Track *capture_name_host(Capture *capture, Text name, size_t stated_cpus)
{
    Stream *stream = &capture->stream;
    if (stream->named)
        track_stop(&stream->named->track);
    Track *track = track_named(capture, name, stated_cpus);
    stream->has_several_hosts |= stream->named && stream->named != stream->latest;
    stream->named = stream->latest;
    return track;
}

Track *capture_another_host(Capture *capture)
{
    char *name = name_of_stream(capture->recorder.in);
    Track *track = turn_to(capture, add_machine(capture, text_of(name)));
    free(name);
    return track;
}

Track *capture_named_track(Capture *capture)
{
    Machine *named = capture->stream.named;
    return named ? turn_to(capture, named) : track_named(capture, TEXT(""), 0);
}

/* A listing describes the capture before it if that has none, and otherwise the one after it. */
Topology *capture_topology(Capture *capture)
{
    Stream *stream = &capture->stream;
    if (stream->topology && stream->rows_at_topology == capture->recorder.rows)
        return stream->topology;
    Topology *topology = ecalloc(1, sizeof *topology);
    topology->source = capture->recorder.in->name;
    *vec_push(&capture->topologies) = topology;
    stream->topology = topology;
    stream->rows_at_topology = capture->recorder.rows;
    if (stream->latest && !stream->latest->has_own_topology)
        describe(capture, stream->latest, topology);
    else
        stream->unclaimed = topology;
    return topology;
}

/* As from pdsh, each host's listing may come apart from its capture. */
static void take_listing(Capture *capture, const Input *in)
{
    const Topology *topology = capture->stream.topology;
    if (in->host.n)
        describe(capture, machine_named(capture, in->host, 0), topology);
    take_lone_topology(capture, topology);
}

void capture_end(Input *in, void *context)
{
    Capture *capture = context;
    Stream *stream = &capture->stream;
    for (size_t i = 0; i < stream->machines.count; i++) {
        Machine *machine = stream->machines.items[i];
        if (in->failed || interrupted())
            track_break(&machine->track);
        track_close(&machine->track);
        machine->is_in_stream = false;
    }
    recorder_flush(&capture->recorder);
    if (stream->topology && stream->machines.count == 0 && stream->topology->locations.count == 0)
        input_error(in, "this topology lists no CPU; save the whole output of lscpu -p");
    else if (stream->topology && stream->machines.count == 0)
        take_listing(capture, in);
    else if (capture->recorder.rows == stream->rows_at_start &&
             error_count() == stream->errors_at_start)
        input_error(in, "%s", stream->lack);
    vec_free(&stream->machines);
}

void capture_idle(void *context)
{
    recorder_flush(&((Capture *)context)->recorder);
}

static void add_host_without_samples(Capture *capture, const Topology *topology)
{
    Host *host = &add_machine(capture, text_of(topology->source))->host;
    for (size_t id = 0; id < topology->cpus.keys.count; id++)
        host_cpu(host, (int32_t)topology->cpus.keys.items[id], NOWHERE);
    say_note("%s holds only topology; add a capture, as in: coreact --topology %s mpstat.txt",
             topology->source, topology->source);
}

void capture_finish(Capture *capture)
{
    if (capture->recorder.rows == 0 && capture->lone_topology != capture->given_topology)
        add_host_without_samples(capture, capture->lone_topology);
    place_machines(capture);
}

void capture_free(Capture *capture)
{
    machines_free(&capture->machines);
    recorder_free(&capture->recorder);
    for (size_t i = 0; i < capture->topologies.count; i++) {
        topology_free(capture->topologies.items[i]);
        free(capture->topologies.items[i]);
    }
    vec_free(&capture->topologies);
}

typedef struct {
    Capture capture;
    const Topology *assumed; /* as the last lone one */
} CapturePart;

static void *fork_capture(void *context)
{
    const Capture *whole = context;
    const Recorder *recorder = &whole->recorder;
    CapturePart *part = ecalloc(1, sizeof *part);
    part->capture = (Capture){
        .recorder = {recorder->settings, NULL, recorder->on_sample, recorder->context},
        .given_topology = whole->given_topology,
        .lone_topology = part->assumed = whole->lone_topology,
        .topologies_follow = whole->topologies_follow,
    };
    return part;
}

/* A lone topology bears on other operands, and so does another capture of the same host. */
static bool merge_capture(void *context, void *forked)
{
    Capture *whole = context, *part = forked;
    const Topology *assumed = ((CapturePart *)forked)->assumed;
    if (whole->lone_topology != assumed || part->lone_topology != assumed ||
        !machines_merge(&whole->machines, &part->machines, &whole->recorder))
        return false;
    vec_append(&whole->topologies, &part->topologies);
    part->topologies.count = 0;
    whole->recorder.rows += part->recorder.rows;
    return true;
}

static void free_capture(void *part)
{
    capture_free(part);
    free(part);
}

const Parting capture_parting = {fork_capture, merge_capture, free_capture};
