// XML, element by element, through Expat.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

enum {
    XML_LONGEST_TEXT = 1 << 14 // bytes; the rest is left out
};

// All of it is lent for the call.
typedef struct {
    const char *name;        // without the prefix of a namespace
    int depth;               // the root's is 1
    const char **attributes; // when it opens
    const char *text;        // when it closes: since the last tag, with its white space collapsed
} XmlElement;

// A failure ends the reading, and gets the number of its line.
typedef bool XmlVisitor(void *context, const XmlElement *element, Error *error);

// The text is UTF-8, whatever its first line says.
bool xml_read(const Buffer *text, XmlVisitor *open, XmlVisitor *close, void *context, Error *error);

// Of an element that opens; NULL if it has none of that name.
const char *xml_attribute(const XmlElement *element, const char *name);

// Appends text, escaped.
void xml_put_text(Buffer *file, const char *text);
