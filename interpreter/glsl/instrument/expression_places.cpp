#include "glsl/instrument/expression_places.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

class PlaceFinder {
public:
    PlaceFinder(const Shader& shader, const std::set<std::string_view>& names)
        : shader_(shader), parents_(shader.statements.size(), none) {
        for (Index i = 0; i < shader.statements.size(); ++i) {
            for (const Index child : shader.statements[i].children)
                parents_[child] = i;
        }
        for (const Variable& variable : shader.variables) {
            if (names.contains(variable.name))
                named_.push_back(&variable);
        }
    }

    /// The end of a block, and each statement that leaves the block early and sees the same variables.
    std::vector<StatementPlace> at_end(const Path& file) const {
        std::vector<Index> blocks;
        for (Index i = 0; i < shader_.statements.size(); ++i) {
            if (statement(i).kind == Statement::Kind::block && is_usable(i, file))
                blocks.push_back(i);
        }
        if (blocks.empty())
            return {};
        const Index block = std::ranges::min(blocks, {}, [&](Index one) {
            const TokenRange tokens = statement(one).tokens;
            return std::tuple(-std::ssize(visible_at(tokens.end - 1)),
                              statement(one).function != shader_.main, parents_[one] != none, tokens.begin);
        });
        const Index end = statement(block).tokens.end - 1;
        std::vector<StatementPlace> places;
        for (Index i = 0; i < block; ++i) {
            const Statement& exit = statement(i);
            if ((exit.kind == Statement::Kind::return_ || exit.kind == Statement::Kind::jump) &&
                statement(block).tokens.contains(exit.tokens.begin) &&
                visible_at(exit.tokens.begin) == visible_at(end))
                places.push_back(before(i));
        }
        places.push_back({end, {}, end});
        return places;
    }

    std::vector<StatementPlace> on_line(const Path& file, int line) const {
        // Each candidate has a token at which it sees the same variables as the new statement would.
        std::vector<std::pair<StatementPlace, Index>> after_simple, others;
        for (Index i = 0; i < shader_.statements.size(); ++i) {
            const Statement& one = statement(i);
            if (!is_usable(i, file) || is_first_clause(i))
                continue;
            const TokenRange own{one.tokens.begin, one.children.empty()
                                                       ? one.tokens.end
                                                       : statement(one.children.back()).tokens.begin};
            const bool has_line = line_of(own.begin) == line ||
                                  (one.kind != Statement::Kind::block && one.kind != Statement::Kind::if_ &&
                                   line_of(own.begin) < line && line <= line_of(own.end - 1));
            if (!has_line)
                continue;
            if (one.kind == Statement::Kind::declaration || one.kind == Statement::Kind::expression)
                after_simple.emplace_back(StatementPlace{own.end, companion_for(i), own.begin},
                                          one.declaration != none ? own.end - 1 : own.begin);
            else if (one.is_loop())
                others.emplace_back(before(one.children.back(), own.begin), own.end);
            else if (one.kind != Statement::Kind::block && one.kind != Statement::Kind::label)
                others.emplace_back(before(i), own.begin);
        }
        std::ranges::reverse(after_simple);
        after_simple.insert(after_simple.end(), others.begin(), others.end());
        if (after_simple.empty())
            return between_statements(file, line);
        return {std::ranges::min(after_simple, {}, [&](const auto& one) {
                    return -std::ssize(visible_at(one.second));
                }).first};
    }

private:
    const Statement& statement(Index index) const { return shader_.statements[index]; }
    int line_of(Index token) const { return shader_.where(token).line(); }

    bool is_in_file(Index token, const Path& file) const {
        const Index own = shader_.tokens[token].file;
        return file.empty() ? own == 0 : shader_.files[own]->path() == file;
    }

    bool is_usable(Index index, const Path& file) const {
        const Statement& one = statement(index);
        return one.function != none && shader_.functions[one.function].is_reachable &&
               is_in_file(one.tokens.begin, file);
    }

    bool is_first_clause(Index index) const {
        return parents_[index] != none && statement(parents_[index]).kind == Statement::Kind::for_ &&
               statement(parents_[index]).children[0] == index;
    }

    TokenRange companion_for(Index index) const {
        return statement(parents_[index]).kind == Statement::Kind::block ? TokenRange()
                                                                         : statement(index).tokens;
    }

    StatementPlace before(Index index, Index line_token = none) const {
        const Index first = statement(index).tokens.begin;
        return {first, companion_for(index), line_token == none ? first : line_token};
    }

    /// Of the variables with the wanted names, those that are in scope at a token.
    std::map<std::string_view, const Variable*> visible_at(Index token) const {
        std::map<std::string_view, const Variable*> visible;
        for (const Variable* variable : named_) {
            if (variable->scope.contains(token))
                visible[variable->name] = variable;
        }
        return visible;
    }

    /// For a line with no statement: the start of what follows it in its function, or else of main().
    std::vector<StatementPlace> between_statements(const Path& file, int line) const {
        Index next = 0;
        while (next + 1 < shader_.tokens.size() &&
               !(is_in_file(next, file) && !shader_.tokens[next].from_macro_call && line_of(next) >= line))
            ++next;
        if (next + 1 == shader_.tokens.size())
            return {};
        const auto holder = std::ranges::find_if(shader_.declarations, [&](const Declaration& declaration) {
            return declaration.body != none && declaration.tokens.contains(next);
        });
        const Index function = holder == shader_.declarations.end() ? shader_.main : holder->function;
        const Index body = shader_.functions[function].body;
        if (holder == shader_.declarations.end() || next <= statement(body).tokens.begin)
            return {{statement(body).tokens.begin + 1, {}, next}};
        StatementPlace place;
        for (const Statement& block : shader_.statements) {
            if (block.kind != Statement::Kind::block)
                continue;
            std::vector<Index> starts{block.tokens.end - 1};
            for (const Index child : block.children) {
                if (statement(child).kind != Statement::Kind::label)
                    starts.push_back(statement(child).tokens.begin);
            }
            for (const Index start : starts)
                place = start >= next && start < place.token ? StatementPlace{start, {}, next} : place;
        }
        return {place};
    }

    const Shader& shader_;
    std::vector<Index> parents_;
    std::vector<const Variable*> named_;
};

} // namespace

std::vector<StatementPlace> find_expression_places(const Shader& shader,
                                                   const std::set<std::string_view>& names,
                                                   const WatchSelector& selector) {
    const PlaceFinder finder(shader, names);
    return selector.line ? finder.on_line(selector.file, *selector.line) : finder.at_end(selector.file);
}

} // namespace glibview::glsl
