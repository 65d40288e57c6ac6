/* `warpstep profile`: what a finished run measured, and the ways of reporting it. */
#pragma once

#include "base/json.h"
#include "cli/page.h"
#include "system/system.h"

typedef struct LineCost {
    const Source *source;
    int line;
    Counters counters;
    const Instruction *instruction; /* The first of those counted. */
} LineCost;

typedef ARRAY(LineCost) LineCosts;

/* A launch. Those that repeat it, from the same line and in about the same time, join it. */
typedef struct Measured {
    int number; /* From 1, as the report calls it. */
    const Activity *activity;
    const Run *run;
    Counters counters;
    double microseconds;
    int repeats; /* Itself included. */
    double total_microseconds;
} Measured;

/* One change worth trying. */
typedef struct Advice {
    double gain_microseconds; /* A rough guess, good enough to rank by. */
    Span span;
    const char *lesson;
    const char *text;
} Advice;

typedef struct Profile {
    Arena arena;
    const System *system;
    const Machine *machine;
    const GpuSpec *spec;
    const Program *program;
    ARRAY(Measured) launches; /* Without their repeats. */
    ARRAY(Advice) advice;     /* The best first. */
} Profile;

/* measure.c */
void profile_measure(Profile *profile, const System *system);
/* False for any other activity, and for a launch that did not end. */
bool activity_is_measured(const Activity *activity);
bool activity_is_transfer(const Activity *activity);
double activity_microseconds(const Profile *profile, const Activity *activity);
Measured measure_launch(const Profile *profile, const Activity *activity);
/* The lines that ran, in order within each file. The caller frees the array. */
LineCosts measure_lines(const Profile *profile, const Run *run);
/* Likewise, but in the order of the code, and with each line split by opcode and by access as
 * written. */
LineCosts measure_operations(const Profile *profile, const Run *run);
void sort_lines(LineCosts *lines);

/* Of the time that the launch's warps spent, leaving out their start, which is no line's fault. */
double line_share(const Measured *launch, const LineCost *line);

double share_of(double part, double whole);
double theoretical_occupancy(const Profile *profile, const Run *run);
double achieved_occupancy(const Profile *profile, const Run *run);
/* How many times over the grid fills the GPU. */
double waves_of(const Profile *profile, const Run *run);
double dram_bytes(const Counters *counters);
/* For a cycle of the whole GPU. */
double peak_flops(const GpuSpec *spec);
int64_t global_sectors(const Counters *counters);
int64_t ideal_global_sectors(const Counters *counters);
int64_t shared_requests(const Counters *counters);
int64_t shared_wavefronts(const Counters *counters);
int64_t ideal_shared_wavefronts(const Counters *counters);
/* For each instruction, on average. */
double active_lanes(const Counters *counters);
const char *direction_key(Direction direction);

/* advice.c */
void profile_advise(Profile *profile);

/* json.c */
void profile_write_json(const Profile *profile, const Text *output, Text *out);
void write_place(Json *json, const Source *source, int line);
void write_resources(Json *json, const Profile *profile, const Run *run);

/* timeline.c */
/* In the Trace Event Format, which Perfetto and chrome://tracing open. */
void profile_write_timeline(const Profile *profile, Text *out);

/* report.c, and its parts in launch.c, listing.c and roofline.c */
void draw_report(Page *page, const Profile *profile);
void draw_launch(Page *page, const Profile *profile, const Measured *launch);
void draw_listing(Page *page, const Profile *profile, const Measured *launch);
void draw_roofline(Page *page, const Profile *profile, const Measured *const *launches, int count);
