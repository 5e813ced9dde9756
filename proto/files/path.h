// The parts of a file's path.
#pragma once

#include <stdbool.h>

// A new string: what comes before the last slash, or "." if there is none.
char *path_folder(const char *path);

// In any letter case. The extension is given without its dot.
bool path_has_extension(const char *path, const char *extension);

// Whether both exist and are one file, by whatever names.
bool path_is_same_file(const char *path, const char *other);
