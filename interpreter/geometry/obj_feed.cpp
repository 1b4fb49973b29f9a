#include "geometry/obj_feed.hpp"

namespace glibview {
namespace {

/// The library would spend time and memory on groups and materials, which nothing here uses.
bool is_vertex_or_face(std::string_view line) {
    while (line.starts_with(' ') || line.starts_with('\t'))
        line.remove_prefix(1);
    if (line.starts_with("vt") || line.starts_with("vn"))
        line.remove_prefix(2);
    else if (line.starts_with('v') || line.starts_with('f'))
        line.remove_prefix(1);
    return line.starts_with(' ') || line.starts_with('\t');
}

} // namespace

ObjFeed::int_type ObjFeed::underflow() {
    while (const auto line = lines_.next()) {
        if (!is_vertex_or_face(*line))
            continue;
        line_ = *line;
        served_.clear();
        served_ += line_;
        served_ += '\n';
        setg(served_.data(), served_.data(), served_.data() + served_.size());
        return traits_type::to_int_type(served_[0]);
    }
    return traits_type::eof();
}

} // namespace glibview
