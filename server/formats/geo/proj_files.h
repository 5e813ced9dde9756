// A coordinate system may name a grid or a file of definitions by any path, in many ways, and PROJ
// would open it. Systems come in uploads, so PROJ is kept to the files in its own folders.
#pragma once

#include <proj.h>

// Its user data is the folders, with colons between them. It only reads.
extern const PROJ_FILE_API confined_files;
