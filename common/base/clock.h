// The clock of paces and deadlines. No result of a kernel may depend on it.
#pragma once

// Seconds from some moment; it never goes back.
double steady_seconds(void);

// A signal cuts it short.
void pause_seconds(double seconds);
