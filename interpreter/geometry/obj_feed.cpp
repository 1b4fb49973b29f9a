#include "geometry/obj_feed.hpp"

#include <algorithm>

namespace glibview {

ObjFeed::int_type ObjFeed::underflow() {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    while (const auto line = lines_.next()) {
        const auto* const start = std::find_if_not(line->data(), line->data() + line->size(), is_blank);
        const auto* const end = std::find_if(start, line->data() + line->size(), is_blank);
        keyword_ = {start, end};
        rest_ = {end, line->data() + line->size()};
        const bool has_corners = keyword_ == "f" || keyword_ == "l" || keyword_ == "p";
        if (!has_corners && keyword_ != "v" && keyword_ != "vt" && keyword_ != "vn") {
            on_other_();
            continue;
        }
        served_.clear();
        served_ += has_corners ? "f" : keyword_;
        served_ += rest_;
        served_ += '\n';
        setg(served_.data(), served_.data(), served_.data() + served_.size());
        return traits_type::to_int_type(served_[0]);
    }
    return traits_type::eof();
}

} // namespace glibview
