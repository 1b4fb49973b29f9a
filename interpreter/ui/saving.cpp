#include "ui/saving.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "image/labels.hpp"
#include "load/value_text.hpp"
#include "output/write_picture.hpp"
#include "scene/save_values.hpp"
#include "system/disk.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

namespace glibview::ui {

Result<std::string> save_values(Document& document) {
    const Scene& scene = document.loaded->scene;
    const std::string name = to_utf8(document.path.filename());
    if (scene.fills_view)
        return Failure{"a lone shader has no .glib to keep values in"};
    if (document.fallback || document.is_example)
        return Failure{
            "not saved: this is a bundled example, which stays as it is; copy it to a folder of yours"};
    const auto on_disk = read_file(disk(), document.path, limits::text_file_bytes);
    if (!on_disk)
        return on_disk.failure();
    if (!scene.source || (*on_disk != scene.source->text() && *on_disk != document.saved_text))
        return Failure{fmt::format("not saved: {} has changed since this picture was made from it", name)};

    // Values of uniforms that the scene has since lost are remembered, but don't belong in the file.
    Values values;
    for (const LoadedProgram& program : document.loaded->programs) {
        for (const Control& control : program.controls) {
            if (const auto users = document.frame.values.find(control.key);
                users != document.frame.values.end())
                values.insert(*users);
        }
    }
    const EditedScene edited = with_values(scene, values);
    if (edited.text != *on_disk) {
        if (const Status written = write_file_atomically(document.path, edited.text); !written)
            return written.failure();
        document.saved_text = edited.text;
    }
    std::string report = edited.changed == 0
                             ? fmt::format("No value to save to {}", name)
                             : fmt::format("Saved {} to {}", counted(edited.changed, "value"), name);
    for (const std::string& uniform : edited.left_out)
        report += fmt::format("; {} was left out, since Keytimes set it or it has no place there", uniform);
    return report;
}

Result<glm::ivec2> write_hardcopy(Document& document, const Path& path, glm::ivec2 size, bool labels) {
    Frame frame = document.frame;
    frame.mouse *= glm::vec2(size) / glm::vec2(frame.size);
    frame.size = size;
    frame.view.selected.reset();
    const auto canvas = make_canvas();
    if (const Status drawn = draw_scene(*document.gpu, frame, *canvas); !drawn)
        return drawn.failure();
    Result<Picture> picture = inspected_picture(document, frame, *canvas);
    if (!picture)
        return picture.failure();
    if (labels)
        draw_labels(*picture, value_labels(*document.loaded, frame.values, frame.seconds));
    if (const Status written = write_picture(path, *picture); !written)
        return written.failure();
    return picture->size;
}

Path unused_picture_path(const Path& scene) {
    const std::string stem = to_utf8(scene.stem());
    Path path = scene.parent_path() / to_path(stem + ".png");
    for (int number = 2; disk().stamp(path).exists; ++number)
        path.replace_filename(to_path(fmt::format("{}-{}.png", stem, number)));
    return path;
}

} // namespace glibview::ui
