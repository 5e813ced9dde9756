#include "server/formats/xml.h"

#include "common/base/print.h"

#include <expat.h>
#include <limits.h>
#include <string.h>

enum {
    DEEPEST = 64
};

typedef struct {
    XML_Parser parser;
    XmlVisitor *open, *close;
    void *context;
    int depth;
    Buffer text;
    Error error; // ERROR_NONE until it stops the parser
} Reading;

static const char *local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

// Expat may call a handler or two more after it has been stopped.
static void visit(Reading *reading, XmlVisitor *visitor, XmlElement element) {
    if (reading->error.code) {
        return;
    }
    bool goes_on = element.depth <= DEEPEST ? visitor(reading->context, &element, &reading->error)
                                            : fail(&reading->error, ERROR_INVALID,
                                                   "its elements lie over %d deep", DEEPEST);
    if (!goes_on) {
        XML_StopParser(reading->parser, false);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    Reading *reading = context;
    reading->text.size = 0;
    visit(reading, reading->open,
          (XmlElement){local_name(name), ++reading->depth, .attributes = attributes});
}

static bool ends_in_space(const Buffer *text) {
    return text->size > 0 && text->bytes[text->size - 1] == ' ';
}

static void on_text(void *context, const char *text, int size) {
    Buffer *kept = &((Reading *)context)->text;
    for (int i = 0; i < size && kept->size < XML_LONGEST_TEXT; i++) {
        bool is_space = strchr(" \t\r\n", text[i]);
        if (!is_space || (kept->size > 0 && !ends_in_space(kept))) {
            buffer_append(kept, is_space ? " " : &text[i], 1);
        }
    }
}

static void on_end(void *context, const char *name) {
    Reading *reading = context;
    Buffer *text = &reading->text;
    text->size -= ends_in_space(text);
    buffer_append(text, "", 1);
    visit(reading, reading->close,
          (XmlElement){local_name(name), reading->depth--, .text = (const char *)text->bytes});
    text->size = 0;
}

// These files have no use for entities of their own, and those are how XML is made to explode.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    Reading *reading = context;
    if (has_declarations) {
        error_set(&reading->error, ERROR_INVALID, "such a file has no DOCTYPE declarations");
        XML_StopParser(reading->parser, false);
    }
}

static bool parse(Reading *reading, const Buffer *text, Error *error) {
    XML_Parser parser = reading->parser;
    XML_SetUserData(parser, reading);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    if (XML_Parse(parser, (const char *)text->bytes, (int)text->size, true) == XML_STATUS_OK) {
        return true;
    }
    enum XML_Error code = XML_GetErrorCode(parser);
    if (reading->error.code) {
        *error = reading->error;
    } else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
        error_set(error, ERROR_INVALID, "the file is cut short");
    } else {
        error_set(error, ERROR_INVALID, "malformed XML: %s", XML_ErrorString(code));
    }
    error_prefix(error, "line %lu: ", (unsigned long)XML_GetCurrentLineNumber(parser));
    return false;
}

bool xml_read(const Buffer *text, XmlVisitor *open, XmlVisitor *close, void *context,
              Error *error) {
    if (text->size > INT_MAX) {
        return fail(error, ERROR_TOO_LARGE, "XML may be at most 2 GB");
    }
    Reading reading = {
        .parser = XML_ParserCreate("UTF-8"), .open = open, .close = close, .context = context};
    if (!reading.parser) {
        return fail(error, ERROR_UNAVAILABLE, "there is no memory to read XML with");
    }
    bool is_read = parse(&reading, text, error);
    XML_ParserFree(reading.parser);
    buffer_free(&reading.text);
    return is_read;
}

const char *xml_attribute(const XmlElement *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

void xml_put_text(Buffer *file, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>", *text)) {
            buffer_print(file, "&#%d;", *text);
        } else if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            // XML forbids U+FFFE and U+FFFF, even escaped.
            buffer_print(file, "?");
            text += 2;
        } else {
            buffer_append(file, text, 1);
        }
    }
}
