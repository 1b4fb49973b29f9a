#pragma once

#include "glsl/syntax/macros.hpp"

namespace glibview::glsl {

/// The #if groups that are open in one file. They decide whether its code is active.
class ConditionalStack {
public:
    ConditionalStack(Preprocessed& shader, MacroExpander& macros) : shader_(shader), macros_(macros) {}

    bool is_active() const { return groups_.empty() || groups_.back().is_active; }

    /// Obeys a line, from its '#' on, if it is one of #if, #ifdef, #ifndef, #elif, #else and #endif. Returns
    /// false for any other directive.
    bool obey(TokenSpan line);

    /// Reports a group that is still open at the end of `file`.
    void finish(const Source& file);

private:
    struct Group {
        Token directive;
        bool is_reached = false; ///< The code around the #if is active.
        bool is_active = false;
        bool was_taken = false;
    };

    void enter_branch(Group& group, TokenSpan line);
    void continue_group(TokenSpan line);

    Preprocessed& shader_;
    MacroExpander& macros_;
    std::vector<Group> groups_;
};

} // namespace glibview::glsl
