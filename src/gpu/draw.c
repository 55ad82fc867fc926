#include "gpu/internal.h"

static void attach(GLuint framebuffer, GLenum point, const RgTexture *texture, const RgTarget *target) {
    if (!texture) return;
    if (texture->shape.kind == RG_TEXTURE_2D) glNamedFramebufferTexture(framebuffer, point, texture->id, target->level);
    else glNamedFramebufferTextureLayer(framebuffer, point, texture->id, target->level, target->layer);
}

static GLuint id_of(const RgTexture *texture) {
    return texture ? texture->id : 0;
}

static GLuint find_framebuffer(RgGpu *gpu, const RgTarget *target) {
    GLuint names[] = {id_of(target->colors[0]), id_of(target->colors[1]), id_of(target->depth), (GLuint)target->layer,
                      (GLuint)target->level};
    uint64_t key = rg_hash_bytes(0, names, sizeof names);
    GLuint framebuffer = rg_cache_find(&gpu->framebuffers, key);
    if (framebuffer) return framebuffer;
    glCreateFramebuffers(1, &framebuffer);
    GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    attach(framebuffer, points[0], target->colors[0], target);
    attach(framebuffer, points[1], target->colors[1], target);
    attach(framebuffer, GL_DEPTH_ATTACHMENT, target->depth, target);
    glNamedFramebufferDrawBuffers(framebuffer, !!target->colors[0] + !!target->colors[1], points);
    glNamedFramebufferReadBuffer(framebuffer, target->colors[0] ? points[0] : GL_NONE);
    rg_cache_add(&gpu->framebuffers, key, framebuffer);
    return framebuffer;
}

void rg_gpu_target(RgGpu *gpu, const RgTarget *target) {
    static const GLfloat zero[4] = {0};
    glBindFramebuffer(GL_FRAMEBUFFER, find_framebuffer(gpu, target));
    const RgTextureShape *shape = target->colors[0] ? &target->colors[0]->shape : &target->depth->shape;
    RgRect area = target->viewport;
    if (!area.width)
        area = (RgRect){0, 0, rg_level_size(shape->width, target->level), rg_level_size(shape->height, target->level)};
    glViewport(area.x, area.y, area.width, area.height);
    if (target->clear_color) glClearBufferfv(GL_COLOR, 0, zero);
    if (target->clear_depth) {
        glDepthMask(GL_TRUE);
        gpu->pipeline.depth_write = true;
        glClearBufferfv(GL_DEPTH, 0, zero);
    }
}

static bool holds_depth(const RgTexture *texture) {
    return texture->shape.format == RG_FORMAT_DEPTH16 || texture->shape.format == RG_FORMAT_DEPTH32F;
}

static GLuint framebuffer_of(RgGpu *gpu, const RgTexture *texture) {
    return find_framebuffer(gpu,
                            holds_depth(texture) ? &(RgTarget){.depth = texture} : &(RgTarget){.colors = {texture}});
}

static void blit(RgGpu *gpu, const RgTexture *from, GLuint to) {
    int width = from->shape.width, height = from->shape.height;
    glBlitNamedFramebuffer(framebuffer_of(gpu, from), to, 0, 0, width, height, 0, 0, width, height,
                           holds_depth(from) ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void rg_gpu_copy(RgGpu *gpu, const RgTexture *from, const RgTexture *to) {
    blit(gpu, from, framebuffer_of(gpu, to));
}

void rg_gpu_copy_to_window(RgGpu *gpu, const RgTexture *from) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0); // Some drivers notice a resized window only when it is bound.
    glViewport(0, 0, from->shape.width, from->shape.height);
    blit(gpu, from, 0);
}

static void toggle(GLenum feature, bool was, bool now) {
    if (now && !was) glEnable(feature);
    if (was && !now) glDisable(feature);
}

void rg_gpu_use(RgGpu *gpu, const RgPipeline *pipeline) {
    static const GLenum depth_functions[] = {GL_GEQUAL, GL_EQUAL, GL_LESS};
    const RgPipeline *old = &gpu->pipeline;
    if (old->program.id != pipeline->program.id || old->fragment.id != pipeline->fragment.id) {
        glUseProgram(pipeline->fragment.id ? 0 : pipeline->program.id);
        if (pipeline->fragment.id) {
            glUseProgramStages(gpu->halves, GL_VERTEX_SHADER_BIT, pipeline->program.id);
            glUseProgramStages(gpu->halves, GL_FRAGMENT_SHADER_BIT, pipeline->fragment.id);
        }
    }
    toggle(GL_CULL_FACE, old->cull, pipeline->cull);
    toggle(GL_BLEND, old->blend, pipeline->blend);
    toggle(GL_DEPTH_TEST, old->depth_test, pipeline->depth_test);
    toggle(GL_DEPTH_CLAMP, old->depth_clamp, pipeline->depth_clamp);
    toggle(GL_SAMPLE_ALPHA_TO_COVERAGE, old->alpha_to_coverage, pipeline->alpha_to_coverage);
    toggle(GL_SAMPLE_ALPHA_TO_ONE, old->alpha_to_coverage, pipeline->alpha_to_coverage);
    if (old->cull != pipeline->cull) glCullFace(pipeline->cull == RG_CULL_FRONT ? GL_FRONT : GL_BACK);
    if (old->blend != pipeline->blend)
        glBlendFunc(GL_ONE, pipeline->blend == RG_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    if (old->clockwise != pipeline->clockwise) glFrontFace(pipeline->clockwise ? GL_CW : GL_CCW);
    if (old->depth_rule != pipeline->depth_rule) glDepthFunc(depth_functions[pipeline->depth_rule]);
    if (old->depth_write != pipeline->depth_write) glDepthMask(pipeline->depth_write);
    gpu->pipeline = *pipeline;
}

void rg_gpu_bind_uniforms(RgGpu *gpu, int binding, RgSlice slice) {
    RgSlice *bound = &gpu->uniforms[binding];
    if (bound->buffer == slice.buffer && bound->offset == slice.offset && bound->size == slice.size) return;
    glBindBufferRange(GL_UNIFORM_BUFFER, (GLuint)binding, slice.buffer, (GLintptr)slice.offset, (GLsizeiptr)slice.size);
    *bound = slice;
}

static GLuint find_vertex_array(RgGpu *gpu, const RgLayout *layout) {
    static const GLenum types[] = {GL_FLOAT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT};
    uint64_t key = rg_hash_bytes(0, layout, sizeof *layout);
    GLuint array = rg_cache_find(&gpu->vertex_arrays, key);
    if (array) return array;
    glCreateVertexArrays(1, &array);
    glVertexArrayBindingDivisor(array, 1, 1);
    for (GLuint i = 0; i < RG_MAX_ATTRIBUTES; i++) {
        if (!layout->attributes[i].width) continue;
        RgAttributeType type = layout->attributes[i].type;
        glEnableVertexArrayAttrib(array, i);
        glVertexArrayAttribFormat(array, i, layout->attributes[i].width, types[type], type == RG_UNIT_BYTES,
                                  layout->attributes[i].offset);
        glVertexArrayAttribBinding(array, i, layout->attributes[i].per_instance);
    }
    rg_cache_add(&gpu->vertex_arrays, key, array);
    return array;
}

void rg_gpu_draw(RgGpu *gpu, const RgDraw *draw) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_LINES, GL_POINTS};
    static const RgLayout no_inputs;
    const RgLayout *layout = draw->layout ? draw->layout : &no_inputs;
    GLuint array = find_vertex_array(gpu, layout);
    if (array != gpu->vertex_array) {
        glBindVertexArray(array);
        gpu->vertex_array = array;
        // Drawing from an array leaves that input's constant undefined, so these are set again for each layout.
        for (GLuint i = 0; draw->layout && i < RG_MAX_ATTRIBUTES; i++)
            if (!layout->attributes[i].width) glVertexAttrib4f(i, 1, 1, 1, 1);
    }
    glVertexArrayVertexBuffer(array, 0, draw->vertices.buffer, (GLintptr)draw->vertices.offset, layout->vertex_stride);
    glVertexArrayVertexBuffer(
        array, 1, draw->instances.buffer,
        (GLintptr)(draw->instances.offset + (size_t)draw->first_instance * layout->instance_stride),
        layout->instance_stride);
    GLsizei instances = draw->instance_count ? (GLsizei)draw->instance_count : 1;
    if (draw->indices.buffer) {
        glVertexArrayElementBuffer(array, draw->indices.buffer);
        glDrawElementsInstanced(modes[draw->mode], (GLsizei)draw->count, GL_UNSIGNED_INT, (void *)draw->indices.offset,
                                instances);
    } else glDrawArraysInstanced(modes[draw->mode], 0, (GLsizei)draw->count, instances);
    gpu->stats.draw_calls++;
    if (draw->mode == RG_DRAW_TRIANGLES) gpu->stats.triangles += (uint64_t)(draw->count / 3) * (uint64_t)instances;
}

void rg_gpu_compute(RgGpu *gpu, RgProgram program, RgSlice output) {
    rg_gpu_use(gpu, &(RgPipeline){.program = program});
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, output.buffer, (GLintptr)output.offset, (GLsizeiptr)output.size);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_UNIFORM_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}
