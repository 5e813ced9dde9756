// The monitors and projectors that the desktop has.
#pragma once

#include "client-vr/render/desktop.h"

#include <stdio.h>

// A table of them, or why there is none.
void monitors_print(FILE *out);

// By its name or its number in that table; with an empty name, the main one. NULL if it is not
// there.
GLFWmonitor *monitors_find(const char *name);
