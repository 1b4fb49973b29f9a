#pragma once

#include "language/features.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::test {

/// A scene with two stages and an included file, in memory. A test replaces the files that it is about.
class Project : public testing::Test {
protected:
    Project() {
        saved_.write("/p/a.glib", "LookAt 0 0 3  0 0 0  0 1 0\nVertex a.vert\nFragment a.frag\n"
                                  "Program Dots  uSize <0 .25 1>\nSphere\n");
        saved_.write("/p/a.vert",
                     "#version 330 compatibility\nuniform float uSize;\nout vec2 vST;\n"
                     "void main() { vST = gl_MultiTexCoord0.st * uSize; gl_Position = ftransform(); }\n");
        saved_.write("/p/a.frag", "#version 330 compatibility\nuniform float uSize; // The width of a dot.\n"
                                  "in vec2 vST;\n#include \"lib/dots.glsl\"\n"
                                  "void main() { gl_FragColor = vec4(dots(vST)); }\n");
        saved_.write("/p/lib/dots.glsl",
                     "// 1 inside a dot.\nfloat dots(vec2 st) { return step(uSize, st.s); }\n");
        workspace_.set_roots({"/p"});
    }

    /// Opens a document with this text. A '|' in it marks the cursor.
    language::Document type(const std::string& name, std::string text) {
        cursor_ = text.find('|');
        if (cursor_ != std::string::npos)
            text.erase(cursor_, 1);
        const Path path = "/p/" + name;
        workspace_.set_text(make_source(path, text),
                            is_glib_name(path) ? load::TextKind::scene : load::TextKind::shader);
        return workspace_.document(path);
    }

    /// Opens a file as it is, with the cursor at the first `word`.
    language::Document open(const std::string& name, const std::string& word = "") {
        std::string text = text_of(name);
        return type(name, text.insert(text.find(word), "|"));
    }

    /// a.frag, with `body` inside main().
    language::Document type_in_main(const std::string& body) {
        return type("a.frag", "#version 330 compatibility\nuniform float uSize;\nin vec2 vST;\n"
                              "struct Light { vec3 color; float power; };\nuniform Light uLights[2];\n"
                              "float twice(float x) { return 2. * x; }\nvoid main() {\n" +
                                  body);
    }

    std::string text_of(const std::string& name) const {
        return (*read_source(workspace_.files(), "/p/" + name))->text();
    }

    void apply(const Fix& fix) {
        std::map<Path, Source> files;
        for (const TextEdit& edit : fix.edits)
            files[edit.where.file->path()] = edit.where.file;
        for (const auto& [path, file] : files)
            type(path.lexically_normal().lexically_relative("/p").generic_string(),
                 edited_text(*file, fix.edits));
    }

    /// Each problem, as "a.frag:2 unknown-name".
    std::vector<std::string> problems() {
        std::vector<std::string> found;
        for (const auto& file : workspace_.problems()) {
            for (const Diagnostic& problem : file.second.all())
                found.push_back(file_and_line(problem.where) + " " + problem.code.name);
        }
        return found;
    }

    MemoryFiles saved_;
    language::Workspace workspace_{saved_};
    std::size_t cursor_ = 0;
};

} // namespace glibview::test
