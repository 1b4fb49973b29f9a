#include "cpp/gl_recorder.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace glibview::cpp {

const Value& LibraryCall::operator[](std::size_t index) const {
    static const Value unknown;
    return index < arguments.size() ? arguments[index] : unknown;
}

GlRecorder::Handler GlRecorder::handler_for(std::string_view name) {
    static const auto handlers = [] {
        std::unordered_map<std::string, Handler> all;
        const auto add = [&](Handler handler, std::string_view names, std::string_view endings = "") {
            for (const std::string_view stem : split(names, " ")) {
                all[std::string(stem)] = handler;
                for (const std::string_view ending : split(endings, " "))
                    all[fmt::format("{}{}", stem, ending)] = all[fmt::format("{}{}v", stem, ending)] =
                        handler;
            }
        };
        add(&GlRecorder::open_or_close_list, "glNewList glEndList");
        add(&GlRecorder::call_list, "glCallList");
        add(&GlRecorder::set_state, "glEnable glDisable glShadeModel glBlendFunc glLineWidth glPointSize "
                                    "glPatchParameteri glClearColor glClear glBindFramebuffer");
        add(&GlRecorder::transform, "glTranslate glRotate glScale", "f d");
        add(&GlRecorder::transform, "gluLookAt gluPerspective glOrtho gluOrtho2D glFrustum");
        add(&GlRecorder::change_matrix, "glMatrixMode glLoadIdentity glPushMatrix glPopMatrix glLoadMatrixf "
                                        "glMultMatrixf");
        add(&GlRecorder::use_program, "Use UnUse UseFixedFunction glUseProgram");
        add(&GlRecorder::set_uniform, "SetUniformVariable SetUniform");
        add(&GlRecorder::set_uniform, "glUniform", "1f 2f 3f 4f 1i Matrix3f Matrix4f");
        add(&GlRecorder::bind_texture, "glActiveTexture glBindTexture");
        add(&GlRecorder::define_texture, "glTexImage1D glTexImage2D glTexImage3D gluBuild2DMipmaps "
                                         "glTexParameteri glTexParameterf");
        add(&GlRecorder::begin, "glBegin");
        add(&GlRecorder::end, "glEnd");
        add(&GlRecorder::set_attribute, "glColor glNormal glTexCoord", "1f 2f 3f 4f 2d 3d 4d 2i 3ub 4ub");
        add(&GlRecorder::add_vertex, "glVertex", "2f 3f 4f 2d 3d 2i 3i");
        add(&GlRecorder::draw_library_shape,
            "OsuSphere OsuTorus OsuCone OsuCylinder OsuCube OsuBox MjbSphere gluSphere glutSolidSphere "
            "glutWireSphere glutSolidTorus glutWireTorus glutSolidCone glutSolidCube glutWireCube "
            "glutSolidTeapot glutWireTeapot LoadObjFile LoadObjMtlFile LoadObjMtlFiles glDrawArrays "
            "glDrawElements glDrawArraysInstanced glDrawElementsInstanced");
        return all;
    }();
    constexpr std::size_t longest_name = 30;
    const auto found = name.size() < longest_name ? handlers.find(std::string(name)) : handlers.end();
    return found == handlers.end() ? nullptr : found->second;
}

bool GlRecorder::knows(std::string_view name) {
    return handler_for(name) != nullptr;
}

void GlRecorder::add_to_list(int list, LibraryCall call) {
    budget_.spend_on_cells(1 + call.arguments.size() / 2);
    lists_[list].push_back(std::move(call));
}

void GlRecorder::record(LibraryCall call) {
    const Handler handler = handler_for(call.name);
    if (handler == &GlRecorder::add_vertex || handler == &GlRecorder::draw_library_shape ||
        handler == &GlRecorder::call_list)
        ++vertex_count_;
    if (handler == &GlRecorder::open_or_close_list)
        return open_or_close_list(call);
    if (call.object != 0 && call.name.starts_with("gl")) { // This is a method of a VertexBufferObject.
        const int list = std::exchange(call.object, 0);
        add_to_list(list, std::move(call));
    } else if (open_list_) {
        add_to_list(*open_list_, std::move(call));
    } else {
        obey(call);
    }
}

/// A uniform can follow a condition on the clock. Any other call is obeyed if it is made at the start.
void GlRecorder::obey(const LibraryCall& call) {
    budget_.spend(2 + call.arguments.size());
    const Handler handler = handler_for(call.name);
    if (call.guard.formula &&
        (handler == &GlRecorder::draw_library_shape || handler == &GlRecorder::call_list ||
         handler == &GlRecorder::begin || handler == &GlRecorder::transform))
        note_unread(
            program_, call.where,
            "the program does this only at some times; glibview always does what it does at the start");
    if (!call.guard.is_known || call.guard.value != 0 || handler == &GlRecorder::set_uniform)
        (this->*handler)(call);
}

void GlRecorder::open_or_close_list(const LibraryCall& call) {
    open_list_ = call.name == "glNewList" ? std::optional(call[0].integer().value_or(-1)) : std::nullopt;
    if (open_list_)
        clear_list(*open_list_);
}

void GlRecorder::call_list(const LibraryCall& call) {
    constexpr int deepest_lists = 16;
    if (!call[0].integer())
        return draw({}, call);
    const auto list = lists_.find(*call[0].integer());
    if (list == lists_.end() || list_depth_ == deepest_lists)
        return;
    ++list_depth_;
    for (std::size_t i = 0; i < list->second.size() && !budget_.is_used_up(); ++i)
        obey(list->second[i]);
    --list_depth_;
}

void GlRecorder::set_state(const LibraryCall& call) {
    const std::string_view word = call[0].symbol();
    const Number first = call[0].number();
    if (call.name == "glEnable" || call.name == "glDisable") {
        bool* flag = word == "GL_DEPTH_TEST"  ? &state_.depth_test
                     : word == "GL_BLEND"     ? &state_.blend
                     : word == "GL_CULL_FACE" ? &state_.culls
                                              : nullptr;
        if (flag != nullptr)
            *flag = call.name == "glEnable";
    } else if (call.name == "glShadeModel") {
        state_.flat = word == "GL_FLAT";
    } else if (call.name == "glBlendFunc" && word.starts_with("GL_") && call[1].symbol().starts_with("GL_")) {
        state_.blend_factors = fmt::format("{:.30} {:.30}", word, call[1].symbol());
    } else if ((call.name == "glLineWidth" || call.name == "glPointSize") && first.value > 0) {
        (call.name == "glLineWidth" ? state_.line_width : state_.point_size) = first.value;
    } else if (call.name == "glPatchParameteri") {
        state_.patch_vertices = call[1].integer().value_or(state_.patch_vertices);
    } else if (call.name == "glClearColor") {
        program_.background = numbers_in(call.arguments);
    } else if (call.name == "glBindFramebuffer") {
        draws_into_texture_ = call[1].integer() != 0;
    } else if (call.name == "glClear" && word != "GL_DEPTH_BUFFER_BIT" && !draws_into_texture_) {
        start_frame();
    }
}

void GlRecorder::start_frame() {
    program_.draws.clear();
}

void GlRecorder::finish() {
    if (program_.draws.empty() && !program_.shader_programs.empty()) {
        const Location& where = program_.shader_programs[last_used_program_].where;
        program_.draws.push_back({.inputs = inputs_of(last_used_program_), .where = where});
        note_unread(program_, where,
                    "glibview finds no shape that is drawn with these shaders, so it draws one of its own");
    }
    std::vector<bool> has_drawn(program_.shader_programs.size());
    for (const Draw& drawn : program_.draws)
        has_drawn[drawn.inputs->program] = true;
    for (std::size_t i = 0; i < has_drawn.size(); ++i) {
        if (!has_drawn[i])
            note_unread(
                program_, program_.shader_programs[i].where,
                "these shaders draw nothing in the window when the program starts, so they are left out");
    }
}

} // namespace glibview::cpp
