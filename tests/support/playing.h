/* Drives a Player as a terminal would, but with simulated time. */
#pragma once

#include "cli/open.h"
#include "lesson/course.h"

typedef struct Playing {
    Player *player;
    const char *folder; /* A fresh one, for progress and copies. */
    Progress *progress;
    Options options;
    Text screen;
} Playing;

/* Starts at 80 by 24, with nothing open. */
void playing_start(Playing *playing, PlayerOptions options);
/* A lesson, a .cu file or a folder; NULL for the bundled course. */
void playing_open(Playing *playing, const char *name, int step);
void playing_end(Playing *playing);

/* Each lets long work finish, but lets no time pass. */
void playing_input(Playing *playing, Input input);
void playing_press(Playing *playing, uint32_t key);
/* Lets time pass until nothing moves, and returns the milliseconds that took. */
int playing_settle(Playing *playing);
/* Valid until the next call. */
const char *playing_screen(Playing *playing);

/* NULL if it does not load. Release it with course_free(). */
Course *bundled_course(void);
