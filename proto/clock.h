// The clock that clients keep their pace and their patience by.
#pragma once

// Seconds from some moment; it never goes back.
double steady_seconds(void);

// A signal cuts it short.
void pause_seconds(double seconds);
