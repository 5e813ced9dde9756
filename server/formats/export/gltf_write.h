// A glTF document as one file.
#pragma once

#include "server/formats/export/gltf_document.h"
#include "server/formats/export/output.h"

bool gltf_write_binary(const GltfDocument *document, FILE *file, Error *error);

// With the buffer inside, as base64.
bool gltf_write_text(const GltfDocument *document, FILE *file, Error *error);
