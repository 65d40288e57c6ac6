/* A profile: what a finished run measured, launch by launch. cli/profile/ reports it. */
#pragma once

#include "analysis/lines.h"
#include "base/message.h"
#include "system/system.h"

/* A launch. Those that repeat it, from the same line and in about the same time, join it. */
typedef struct LaunchProfile {
    int number; /* From 1, as the report calls it. */
    const Activity *activity;
    const Run *run;
    Counters counters;
    double microseconds; /* From its first block to its last store, without the set-up. */
    int repeats;         /* Itself included. */
    double total_microseconds;
} LaunchProfile;

/* One change worth trying. */
typedef struct Advice {
    double gain_microseconds; /* A rough guess, good enough to rank by. */
    Span span;
    const char *lesson; /* The id of the one that teaches it. */
    const Message *message;
} Advice;

typedef struct Profile {
    Arena arena;
    const System *system;
    const Machine *machine;
    const GpuSpec *spec;
    const Program *program;
    ARRAY(LaunchProfile) launches; /* Without their repeats. */
    ARRAY(Advice) advice;          /* The best first. */
} Profile;

/* Borrows `system`. Release the profile with arena_free(&profile->arena). */
void profile_measure(Profile *profile, const System *system);
/* False for any other activity, and for a launch that did not end. */
bool activity_is_measured(const Activity *activity);
bool activity_is_transfer(const Activity *activity);
double activity_microseconds(const Profile *profile, const Activity *activity);
LaunchProfile measure_launch(const Profile *profile, const Activity *activity);

/* The launch's lines, scaled like its counters. The caller frees the array. */
LineCosts measure_lines(const Profile *profile, const Run *run);
