#include "glsl/trace/trace.hpp"

#include <algorithm>
#include <bit>

namespace glibview::glsl {

std::vector<double> decode_numbers(const Type& type, std::span<const std::uint32_t> words) {
    std::vector<double> numbers;
    for (std::size_t i = 0; i < words.size(); ++i) {
        switch (type.base) {
        case BaseType::float_: numbers.push_back(std::bit_cast<float>(words[i])); break;
        case BaseType::integer: numbers.push_back(std::bit_cast<std::int32_t>(words[i])); break;
        case BaseType::double_:
            numbers.push_back(std::bit_cast<double>(std::uint64_t{words[i + 1]} << 32U | words[i]));
            ++i;
            break;
        default: numbers.push_back(words[i]);
        }
    }
    return numbers;
}

std::vector<double> Trace::numbers_of(std::size_t step) const {
    const Site& site = site_of(step);
    return decode_numbers(site.type, std::span(words).subspan(steps[step].first_word, site.words()));
}

bool TraceBuilder::add(std::uint32_t key, const PieceWords& words) {
    if (key >= layout_.sites.size())
        return false;
    const Index index = layout_.sites[key];
    const Site& site = trace_.table.sites[index];
    const Index piece = key - layout_.first_keys[index];
    if (next_key_ == none ? piece != 0 : key != next_key_)
        return false;
    const std::size_t taken = piece * words_in_a_piece;
    trace_.words.insert(trace_.words.end(), words.begin(),
                        words.begin() +
                            static_cast<std::ptrdiff_t>(std::min(site.words() - taken, words_in_a_piece)));
    next_key_ = piece + 1 < pieces_in(site) ? key + 1 : none;
    if (next_key_ != none)
        return true;
    Index first = index;
    while (first > 0 && layout_.is_inferred[first - 1] != 0)
        --first;
    for (; first <= index; ++first)
        trace_.steps.push_back({first, size_of(trace_.words) - site.words()});
    listed_values_ += site.is_listed ? 1 : 0;
    return true;
}

Trace TraceBuilder::finish(bool is_complete) && {
    trace_.is_complete = is_complete;
    return std::move(trace_);
}

void truncate(Trace& trace, std::size_t listed_values) {
    for (std::size_t step = 0; step < trace.steps.size(); ++step) {
        if (trace.site_of(step).is_listed && listed_values-- == 0) {
            trace.words.resize(trace.steps[step].first_word);
            trace.steps.resize(step);
            trace.is_complete = false;
        }
    }
}

std::vector<int> call_depths(const Trace& trace) {
    std::vector<int> depths;
    std::vector<Index> stack; // GLSL has no recursion, so a function is on the stack at most once.
    for (std::size_t step = 0; step < trace.steps.size(); ++step) {
        const Site& site = trace.site_of(step);
        const auto own = std::ranges::find(stack, site.function);
        if (site.function == none || site.function == trace.table.main_function)
            stack.clear();
        else if (own == stack.end())
            stack.push_back(site.function);
        else
            stack.erase(own + 1, stack.end());
        depths.push_back(static_cast<int>(stack.size()));
        if (!stack.empty() && (site.kind == SiteKind::result || site.kind == SiteKind::exit))
            stack.pop_back();
    }
    return depths;
}

} // namespace glibview::glsl
