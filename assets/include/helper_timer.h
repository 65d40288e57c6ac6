/* The stopwatch that NVIDIA's samples use. Times are in milliseconds. */
#pragma once

struct StopWatchInterface {
    long started = 0, total = 0; /* Nanoseconds. */
    int laps = 0;
    bool is_running = false;

    void start()
    {
        started = __nanoseconds();
        is_running = true;
    }

    void stop()
    {
        total += __nanoseconds() - started;
        laps++;
        is_running = false;
    }

    void reset()
    {
        started = __nanoseconds();
        total = laps = 0;
    }

    float getTime() { return (total + (is_running ? __nanoseconds() - started : 0)) / 1e6; }
    float getAverageTime() { return laps ? total / 1e6 / laps : 0; }
};

inline bool sdkCreateTimer(StopWatchInterface **timer)
{
    *timer = new StopWatchInterface;
    return true;
}

inline bool sdkDeleteTimer(StopWatchInterface **timer)
{
    delete *timer;
    *timer = NULL;
    return true;
}

inline bool sdkStartTimer(StopWatchInterface **timer)
{
    if (*timer)
        (*timer)->start();
    return true;
}

inline bool sdkStopTimer(StopWatchInterface **timer)
{
    if (*timer)
        (*timer)->stop();
    return true;
}

inline bool sdkResetTimer(StopWatchInterface **timer)
{
    if (*timer)
        (*timer)->reset();
    return true;
}

inline float sdkGetTimerValue(StopWatchInterface **timer)
{
    return *timer ? (*timer)->getTime() : 0;
}

inline float sdkGetAverageTimerValue(StopWatchInterface **timer)
{
    return *timer ? (*timer)->getAverageTime() : 0;
}
