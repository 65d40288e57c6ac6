/* The profile for people, and its parts. */
#pragma once

#include "analysis/profile.h"
#include "cli/common/page.h"

/* Traffic above this many times the ideal, or less than this share of lanes, gets a warning. */
#define NOTABLE_EXCESS 1.2
#define POOR_LANE_SHARE 0.75

void report_profile(ReportPage *page, const Profile *profile);

/* Each is in the file of its name. */
void report_launch(ReportPage *page, const Profile *profile, const LaunchProfile *launch);
void report_listing(ReportPage *page, const Profile *profile, const LaunchProfile *launch);
void report_roofline(ReportPage *page, const Profile *profile, const LaunchProfile *const *launches,
                     int count);
