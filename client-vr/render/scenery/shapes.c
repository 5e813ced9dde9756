#include "client-vr/render/scenery/shapes.h"

#include "client-vr/render/programs.h"

void held_shape_fill(HeldShape *held, const ShapeUpload *upload) {
    const SceneryShape *shape = &upload->shape;
    if (!held->vertex_array) {
        glGenVertexArrays(1, &held->vertex_array);
        glGenBuffers(2, held->buffers);
    }
    held->index_count = 3 * shape->triangle_count;
    held->radius = upload->radius;
    held->top = upload->top;
    size_t size = sizeof(SceneryVertex);
    glBindVertexArray(held->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, held->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shape->vertex_count * size), shape->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, held->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(held->index_count * sizeof(uint32_t)),
                 shape->indices, GL_STATIC_DRAW);
    attribute_feed(0, 3, GL_FLOAT, size, offsetof(SceneryVertex, position));
    attribute_feed(1, 3, GL_BYTE, size, offsetof(SceneryVertex, normal));
    attribute_feed(2, 3, GL_UNSIGNED_BYTE, size, offsetof(SceneryVertex, colour));
}

void held_shape_draw(const HeldShape *held, GLuint program, int instances) {
    glUniform2f(glGetUniformLocation(program, "meshExtent"), held->radius, held->top);
    glBindVertexArray(held->vertex_array);
    glDrawElementsInstanced(GL_TRIANGLES, held->index_count, GL_UNSIGNED_INT, NULL, instances);
}

void held_shape_free(HeldShape *held) {
    glDeleteBuffers(2, held->buffers);
    glDeleteVertexArrays(1, &held->vertex_array);
}
