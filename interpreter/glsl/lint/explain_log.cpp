#include "glsl/lint/explain_log.hpp"

#include "base/text.hpp"
#include "glsl/lint/driver_log.hpp"
#include "glsl/lint/errors/find_errors.hpp"
#include "glsl/semantics/nonconforming.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

constexpr std::size_t max_errors_shown = 10;
constexpr std::size_t max_entries_read = 100;

bool mentions(std::string_view message, std::string_view phrase) {
    return lower_case(message).find(phrase) != std::string::npos;
}

/// The words of a message; with `only_quoted`, those that follow a quotation mark.
std::set<std::string_view> words_of(std::string_view message, bool only_quoted) {
    std::set<std::string_view> words;
    for (const std::string_view word : split(message, " '`\"()[],;:.")) {
        const auto start = static_cast<std::size_t>(word.data() - message.data());
        if (!only_quoted ||
            (start > 0 && std::string_view("'`\"").find(message[start - 1]) != std::string_view::npos))
            words.insert(word);
    }
    return words;
}

/// The names that a message is about. AMD doesn't quote them, but puts one last.
std::set<std::string_view> names_in(std::string_view message) {
    std::set<std::string_view> names = words_of(message, true);
    if (names.empty())
        names.insert(message.substr(message.rfind(' ') + 1));
    return names;
}

std::string tidy_message(std::string_view message) {
    std::string text(message.substr(0, message.find("; candidates are")));
    std::ranges::replace(text, '`', '\'');
    // Intel starts with the token at fault, even if there is none.
    if (text.starts_with("'' :"))
        text = std::string(trimmed(std::string_view(text).substr(4)));
    return text;
}

/// The whole statements that have a token on `line`, since drivers name any line of a long one.
TokenRange statements_on(const Shader& shader, const Location& line) {
    const auto is_on_line = [&](const Token& token) {
        return shader.files[token.file] == line.file && token.offset >= line.offset &&
               token.offset < line.offset + line.length;
    };
    const auto ends_statement = [&](Index token) { return tok::statement_ends.contains(shader.kind(token)); };
    const Index last = size_of(shader.tokens) - 1;
    const auto first =
        static_cast<Index>(std::ranges::find_if(shader.tokens, is_on_line) - shader.tokens.begin());
    if (first >= last)
        return {last, last};
    TokenRange range{first, first + 1};
    while (range.begin > 0 && !ends_statement(range.begin - 1))
        --range.begin;
    while (range.end < last && (is_on_line(shader.tokens[range.end]) || !ends_statement(range.end - 1)))
        ++range.end;
    return range;
}

/// A variable whose declaration failed counts as undeclared, and Mesa gives a failed value the type "error".
bool is_consequence(std::string_view message) {
    const auto words = words_of(message, false);
    return mentions(message, "undeclared") || mentions(message, "undefined variable") ||
           words.contains("error") || words.contains("_error");
}

/// Drivers guess at these, and Mesa says nothing once a shader is in its cache;
/// lint therefore has its own check.
bool is_about_initialising(std::string_view message) {
    return mentions(message, "uninitialized") || mentions(message, "before being initialized");
}

class CompileLogExplainer {
public:
    CompileLogExplainer(const ShaderProgram& program, scene::Stage stage, LineMap lines,
                        Diagnostics& diagnostics)
        : program_(program), shader_(*program.shaders[stage]), lines_(lines), diagnostics_(diagnostics) {}

    bool has_reported_error() const { return errors_ > 0; }

    void explain(const LogEntry& entry) {
        if (has_seen_syntax_error_ || errors_ >= max_errors_shown)
            return;
        const auto index = static_cast<std::size_t>(entry.line) - 1;
        const Location line = index < lines_.size() ? lines_[index] : Location{};
        const TokenRange range = statements_on(shader_, line);
        if (entry.severity == Severity::warning) {
            // Lint has its own message for a comma that throws a value away.
            const auto discards_value = [&](const Expression& group) {
                return range.contains(group.tokens.begin) && !values_in_brackets(shader_, group).empty();
            };
            if (line.file && !is_about_initialising(entry.message) &&
                std::ranges::none_of(shader_.expressions, discards_value))
                report_driver_message(entry, line, range);
            return;
        }
        if (was_refused(range.begin))
            return;
        if (!explain_from_tree(range) &&
            (errors_ == 0 || (line.file && !is_consequence(entry.message) && !builds_on_refused(range)))) {
            report_driver_message(entry, line, range);
            ++errors_;
            has_seen_syntax_error_ =
                mentions(entry.message, "syntax error") || mentions(entry.message, "parse error");
        }
        refused_.push_back(range);
    }

private:
    bool was_refused(Index token) const {
        return std::ranges::any_of(refused_, [&](TokenRange range) { return range.contains(token); });
    }

    bool builds_on_refused(TokenRange range) const {
        return std::ranges::any_of(shader_.uses, [&](const VariableUse& use) {
            const Variable& variable = shader_.variables[use.variable];
            return range.contains(use.token) && !variable.built_in && was_refused(variable.token);
        });
    }

    void report(const CompileError& error) {
        diagnostics_.add(error.diagnostic(shader_));
        ++errors_;
    }

    /// Reports what the tree shows to be wrong in the refused statements: each unknown name, or else the
    /// first other error. Returns false if it shows nothing.
    bool explain_from_tree(TokenRange range) {
        if (!found_)
            found_ = find_compile_errors(program_, shader_);
        if (!found_->empty() && found_->front().code == "syntax-error"_code &&
            found_->front().token <= range.end) {
            report(found_->front());
            has_seen_syntax_error_ = true;
            return true;
        }
        const bool has_unknown_name = std::ranges::any_of(shader_.expressions, [&](const Expression& part) {
            return range.contains(part.token) && is_unknown_name(shader_, part);
        });
        for (const CompileError& error : *found_) {
            if (!range.contains(error.token))
                continue;
            if (!has_unknown_name) {
                report(error);
                return true;
            }
            if (error.code == "unknown-name"_code && errors_ < max_errors_shown)
                report(error);
        }
        return has_unknown_name && errors_ > 0;
    }

    /// Reports the driver's own message, at the first name that it mentions.
    void report_driver_message(const LogEntry& entry, const Location& line, TokenRange range) {
        std::string message = tidy_message(entry.message);
        const auto names = names_in(message);
        Location where = line.file ? line : Location{shader_.files[0]};
        for (Index token = range.begin; token < range.end; ++token) {
            const std::string written(shader_.text(token));
            // The driver saw `texture` where the user wrote `texture2D`.
            const BuiltInFunction* function = find_built_in_function(written);
            const auto named =
                names.find(function && !names.contains(written) ? function->name : std::string_view(written));
            if (!shader_.tokens[token].is_word() || named == names.end())
                continue;
            where = shader_.where(token);
            message.replace(static_cast<std::size_t>(named->data() - message.data()), named->size(), written);
            break;
        }
        diagnostics_.add({std::move(message), where,
                          entry.severity == Severity::error ? "compile-error"_code : "driver-warning"_code,
                          entry.severity});
    }

    const ShaderProgram& program_;
    const Shader& shader_;
    LineMap lines_;
    Diagnostics& diagnostics_;
    std::vector<TokenRange> refused_;
    std::optional<std::vector<CompileError>> found_; ///< Searched for when the first error is read.
    std::size_t errors_ = 0;
    /// True after a syntax error, since the driver's later messages are then misleading.
    bool has_seen_syntax_error_ = false;
};

/// Keeps only the errors if the step failed, since warnings would bury them, and otherwise only the warnings.
std::vector<LogEntry> relevant_entries(std::string_view log, bool failed) {
    std::vector<LogEntry> entries = parse_driver_log(log);
    std::erase_if(entries,
                  [&](const LogEntry& entry) { return (entry.severity == Severity::error) != failed; });
    entries.resize(std::min(entries.size(), max_entries_read));
    return entries;
}

std::string whole_log(std::string_view what_failed, std::string_view log) {
    log = trimmed(log.substr(0, log.find('\0')));
    return log.empty() ? fmt::format("{}, and the driver doesn't say why", what_failed)
                       : fmt::format("{}; the driver says:\n{}", what_failed, log);
}

/// The declaration that a linker's message is about, in the last stage that has one.
Location find_linked_name(const ShaderProgram& program, std::string_view message) {
    const auto names = words_of(message, true);
    Location where = program.source.where;
    for (const auto& shader : program.shaders.items) {
        if (!shader)
            continue;
        for (const Variable& variable : shader->variables) {
            if (variable.storage > Storage::global && variable.token != none && names.contains(variable.name))
                where = shader->where(variable.token);
        }
        for (const Function& function : shader->functions) {
            if (function.name != "main" && names.contains(function.name))
                where = shader->where(function.name_tokens.back());
        }
    }
    return where;
}

} // namespace

void report_compile_log(std::string_view log, bool failed, const ShaderProgram& program, scene::Stage stage,
                        LineMap lines, Diagnostics& diagnostics) {
    CompileLogExplainer explainer(program, stage, lines, diagnostics);
    for (const LogEntry& entry : relevant_entries(log, failed))
        explainer.explain(entry);
    if (failed && !explainer.has_reported_error()) {
        diagnostics.error(
            "compile-error"_code, {program.source.stages[stage]},
            whole_log(fmt::format("the {} shader didn't compile", scene::stage_names[stage]), log));
    }
}

void report_link_failure(std::string_view log, const ShaderProgram& program,
                         const scene::PerStage<LineMap>& lines, Diagnostics& diagnostics) {
    std::vector<LogEntry> entries = relevant_entries(log, true);
    if (entries.empty())
        diagnostics.error("link-error"_code, program.source.where, whole_log("the shaders didn't link", log));
    entries.resize(std::min(entries.size(), max_errors_shown));
    for (const LogEntry& entry : entries) {
        if (entry.line > 0 && entry.stage && program.shaders[*entry.stage]) {
            CompileLogExplainer(program, *entry.stage, lines[*entry.stage], diagnostics).explain(entry);
            continue;
        }
        const std::string message = tidy_message(entry.message);
        diagnostics.error("link-error"_code, find_linked_name(program, message),
                          "the shaders didn't link: " + message);
    }
}

} // namespace glibview::glsl
