#include "glsl/syntax/macros.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "glsl/syntax/keywords.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {

/// The rest of the expansions under way, and then the input up to its next directive.
class MacroExpander::Stream {
public:
    explicit Stream(std::span<const Token> input) : input_(input) {}

    void push(Macro& macro, std::vector<Token> tokens) {
        macro.is_expanding = true;
        expansions_.push_back({&macro, std::move(tokens)});
    }

    bool is_in_expansion() {
        while (!expansions_.empty() && expansions_.back().next == expansions_.back().tokens.size()) {
            expansions_.back().macro->is_expanding = false;
            expansions_.pop_back();
        }
        return !expansions_.empty();
    }

    const Token* peek() {
        if (is_in_expansion())
            return &expansions_.back().tokens[expansions_.back().next];
        if (taken_ == input_.size())
            return nullptr;
        const Token& token = input_[taken_];
        const bool ends_code = token.kind == tok::end || starts_directive(token);
        return ends_code && taken_ > 0 ? nullptr : &token;
    }

    Token take() {
        return is_in_expansion() ? expansions_.back().tokens[expansions_.back().next++] : input_[taken_++];
    }

    std::size_t taken() const { return taken_; }
    /// Puts back the input's tokens after the first `count`.
    void rewind(std::size_t count) { taken_ = count; }

private:
    struct Expansion {
        Macro* macro;
        std::vector<Token> tokens;
        std::size_t next = 0;
    };

    std::span<const Token> input_;
    std::size_t taken_ = 0;
    std::vector<Expansion> expansions_;
};

void MacroExpander::fail(const Token& at, std::string message, std::vector<Fix> fixes) {
    if (!first_error_)
        first_error_ = {at, std::move(message), std::move(fixes)};
}

void MacroExpander::give_up(const Token& at, std::string message, std::vector<Fix> fixes) {
    fail(at, std::move(message), std::move(fixes));
    shader_.is_past_limit = true;
}

void MacroExpander::define(const Token& directive, std::span<const Token> line) {
    if (line.empty() || !line[0].is_word()) {
        fail(directive, "#define needs a name");
        return;
    }
    const std::string_view name = line[0].text;
    Macro macro{++definitions_};
    macro.takes_arguments = line.size() > 1 && line[1].kind == tok::left_paren && !line[1].has_leading_space;
    std::size_t next = 1;
    if (macro.takes_arguments) {
        for (++next; next < line.size() && (line[next].is_word() || line[next].kind == tok::comma); ++next) {
            if (line[next].is_word())
                macro.parameters.emplace(line[next].text, macro.parameters.size());
        }
        const bool is_cut_short = next == line.size();
        if (is_cut_short || line[next++].kind != tok::right_paren) {
            fail(line[0], fmt::format("the parameters of macro '{}' must be names, and end with ')'", name),
                 is_cut_short ? std::vector{insertion_after(shader_.where(line.back()), ")")}
                              : std::vector<Fix>());
            return;
        }
    }
    const auto body = line.subspan(next);
    macro.body.assign(body.begin(), body.end());
    macros_[name] = std::move(macro);
    shader_.macro_names[name] = line[0];
}

std::size_t MacroExpander::definition_of(std::string_view name) const {
    const auto found = macros_.find(name);
    return found == macros_.end() ? 0 : found->second.definition;
}

bool MacroExpander::is_defined(std::string_view name) {
    consulted.push_back(name);
    return macros_.contains(name) || predefined_value({.text = name});
}

void MacroExpander::renumber(const Token& directive, std::span<const Token> line) {
    const std::vector<Token> expanded = expand_all(line);
    std::span<const Token> rest = expanded;
    Numbering& numbering = numbering_[directive.file];
    // Before GLSL 3.30 the number is that of the directive's own line. Later it is that of the next line.
    const int own_line = shader_.where(line.empty() ? directive : line.back()).line();
    const int numbered = own_line + (shader_.is_es() || shader_.language_version() >= 330 ? 1 : 0);
    if (const auto number = read_integer_expression(rest))
        numbering.added_to_lines = std::max(*number, 0) - numbered;
    numbering.file = read_integer_expression(rest).value_or(numbering.file);
}

std::optional<int> MacroExpander::predefined_value(const Token& token) {
    const std::string_view name = token.text;
    const int version = shader_.language_version();
    if (name == "__VERSION__")
        return version;
    if (name == "__LINE__")
        return static_cast<int>(std::int64_t{shader_.where(token).line()} +
                                numbering_[token.file].added_to_lines);
    if (name == "__FILE__")
        return numbering_[token.file].file;
    if (!name.starts_with("GL_"))
        return std::nullopt;
    const auto is_required = [&](const Extension& extension) {
        return extension.name == name && extension.behaviour == "require";
    };
    const bool is_es = shader_.is_es();
    const bool is_set = (name == "GL_ES" && is_es) ||
                        (name == "GL_FRAGMENT_PRECISION_HIGH" && (is_es || version >= 130)) ||
                        (name == "GL_core_profile" && !is_es && version >= 150) ||
                        (name == "GL_compatibility_profile" && shader_.profile == "compatibility") ||
                        is_provided_extension(name) || std::ranges::any_of(shader_.extensions, is_required);
    return is_set ? std::optional(1) : std::nullopt;
}

/// Reads what follows `defined`, which is "X" or "(X)".
std::optional<int> MacroExpander::read_defined(Stream& stream) {
    const auto accept = [&](const tok::Set& kinds) {
        return stream.peek() && kinds.contains(stream.peek()->kind) ? std::optional(stream.take())
                                                                    : std::nullopt;
    };
    const bool is_bracketed = accept({tok::left_paren}).has_value();
    const auto name = accept(tok::words);
    if (!name || (is_bracketed && !accept({tok::right_paren})))
        return std::nullopt;
    return is_defined(name->text) ? 1 : 0;
}

bool MacroExpander::evaluate(const Token& directive, std::span<const Token> line) {
    is_in_condition_ = true;
    const std::vector<Token> expanded = expand_all(line);
    is_in_condition_ = false;
    std::span<const Token> rest = expanded;
    const auto value = read_integer_expression(rest);
    if (!value || !rest.empty())
        fail(directive, fmt::format("#{} needs a condition made of whole numbers", directive.text));
    return value.value_or(0) != 0;
}

Token MacroExpander::synthesized_token(Token like, std::string text) const {
    like.text = shader_.synthesized_text->emplace_back(std::move(text));
    like.kind = scan_token(like.text).first;
    like.from_macro = true;
    like.is_unexpandable = false;
    return like;
}

bool MacroExpander::count_towards_limit(const Token& at, std::size_t tokens) {
    tokens_expanded_ += tokens;
    if (tokens_expanded_ > limits::shader_tokens)
        give_up(at, fmt::format("macros expand to more than {} tokens", limits::shader_tokens));
    return !shader_.is_past_limit;
}

std::optional<MacroExpander::Arguments> MacroExpander::read_arguments(const Token& name, const Macro& macro,
                                                                      Stream& stream) {
    Arguments arguments(1);
    stream.take();
    for (int depth = 0; count_towards_limit(name, 1);) {
        if (!stream.peek()) {
            fail(name, fmt::format("the arguments of macro '{}' have no closing ')'", name.text));
            return std::nullopt;
        }
        Token token = stream.take();
        token.starts_line = false;
        if (token.kind == tok::right_paren && depth == 0)
            break;
        depth += static_cast<int>(token.kind == tok::left_paren) -
                 static_cast<int>(token.kind == tok::right_paren);
        if (token.kind == tok::comma && depth == 0)
            arguments.emplace_back();
        else
            arguments.back().push_back(token);
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty())
        arguments.clear();
    if (arguments.size() != macro.parameters.size()) {
        fail(name, fmt::format("macro '{}' takes {}, not {}", name.text,
                               counted(macro.parameters.size(), "argument"), arguments.size()));
        return std::nullopt;
    }
    return arguments;
}

std::vector<Token> MacroExpander::substitute(const Token& name, const Macro& macro,
                                             const Arguments& arguments, int depth) {
    std::vector<Token> result;
    bool left_is_empty = true;
    for (std::size_t i = 0; i < macro.body.size() && !shader_.is_past_limit; ++i) {
        Token token = macro.body[i];
        if (token.kind == tok::hash_hash)
            continue;
        const bool joins_left = i > 0 && macro.body[i - 1].kind == tok::hash_hash;
        const bool joins_right = i + 1 < macro.body.size() && macro.body[i + 1].kind == tok::hash_hash;
        std::tie(token.file, token.offset, token.length) = std::tie(name.file, name.offset, name.length);

        std::vector<Token> part{token};
        if (const auto parameter = macro.parameters.find(token.text); parameter != macro.parameters.end()) {
            const std::vector<Token>& argument = arguments[parameter->second];
            count_towards_limit(name, argument.size());
            part = joins_left || joins_right ? argument : expand_all(argument, depth + 1);
        }
        const bool pastes = joins_left && !left_is_empty && !part.empty();
        if (pastes && count_towards_limit(name, result.back().text.size() + part[0].text.size())) {
            part[0] = synthesized_token(token, fmt::format("{}{}", result.back().text, part[0].text));
            result.pop_back();
        }
        left_is_empty = part.empty() && (left_is_empty || !joins_left);
        count_towards_limit(name, part.size() + 1 + token.text.size() / 16);
        result.insert(result.end(), part.begin(), part.end());
    }
    for (Token& token : result) {
        token.from_macro = true;
        token.from_macro_call = macro.takes_arguments || name.from_macro_call;
    }
    return result;
}

std::size_t MacroExpander::expand_first(std::span<const Token> input, std::vector<Token>& output, int depth) {
    if (depth > limits::shader_nesting)
        give_up(input[0], fmt::format("macros are nested more than {} deep", limits::shader_nesting));
    Stream stream(input);
    do {
        Token token = stream.take();
        const bool may_expand = token.is_word() && !token.is_unexpandable && !shader_.is_past_limit;
        if (may_expand && is_in_condition_)
            consulted.push_back(token.text);
        const auto found = may_expand ? macros_.find(token.text) : macros_.end();
        if (found == macros_.end()) {
            const auto value = !may_expand                                   ? std::nullopt
                               : is_in_condition_ && token.text == "defined" ? read_defined(stream)
                                                                             : predefined_value(token);
            output.push_back(value ? synthesized_token(token, std::to_string(*value)) : token);
            continue;
        }
        Macro& macro = found->second;
        token.is_unexpandable = macro.is_expanding;
        if (token.is_unexpandable ||
            (macro.takes_arguments && (!stream.peek() || stream.peek()->kind != tok::left_paren))) {
            output.push_back(token);
            continue;
        }
        const std::size_t after_name = stream.taken();
        if (const auto arguments =
                macro.takes_arguments ? read_arguments(token, macro, stream) : Arguments()) {
            stream.push(macro, substitute(token, macro, *arguments, depth));
        } else { // A half-typed use of the macro stays as it is, and swallows none of the code after it.
            stream.rewind(after_name);
            output.push_back(token);
        }
    } while (stream.is_in_expansion());
    return stream.taken();
}

std::vector<Token> MacroExpander::expand_all(std::span<const Token> input, int depth) {
    std::vector<Token> output;
    while (!input.empty() && !shader_.is_past_limit)
        input = input.subspan(expand_first(input, output, depth));
    return output;
}

} // namespace glibview::glsl
