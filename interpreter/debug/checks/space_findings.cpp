#include "debug/checks/finding.hpp"
#include "glsl/lint/spaces/space_conflicts.hpp"
#include "glsl/semantics/shader.hpp"
#include "load/uniforms/scene_facts.hpp"

#include <algorithm>
#include <set>

// Finds the mistake behind each conflict of spaces, by trying the guesses at it. The best is the one after
// which the fewest conflicts remain. That places the message at the cause, and gives one message for each.
namespace glibview::debug {
namespace {

using glsl::spaces::Conflict;
using glsl::spaces::Rule;

/// The conflicts that remain in one version of a program.
struct RemainingConflicts {
    std::set<glsl::spaces::ConflictKey> keys;
    int weight = 0;

    explicit RemainingConflicts(std::span<const Conflict> conflicts) {
        // A fix of a definite conflict is still good if it brings some doubtful ones to light.
        constexpr int definite_weight = 10;
        for (const Conflict& conflict : conflicts) {
            keys.insert(conflict.key);
            weight += conflict.rule() <= Rule::reversed ? definite_weight : conflict.test.empty() ? 1 : 0;
        }
    }
};

bool overlaps(const Location& where, std::span<const TextEdit> edits) {
    return std::ranges::any_of(edits, [&](const TextEdit& edit) {
        return edit.where.file == where.file && edit.where.offset < where.end().offset &&
               where.offset < edit.where.end().offset;
    });
}

/// Each guess is analysed afresh, so the search stops when it has read this many tokens.
constexpr std::size_t most_tokens = 300'000;

class MistakeSearch {
public:
    MistakeSearch(const load::LoadedScene& loaded, const glsl::ShaderProgram& shaders)
        : shaders_(shaders), facts_(load::scene_facts(loaded, shaders)),
          conflicts_(glsl::spaces::find_conflicts(shaders, facts_)), remaining_(conflicts_) {
        // A guess may declare these two.
        using glsl::flow::Space;
        facts_.uniforms.insert({{"uModelMatrix", {.from = Space::model, .to = Space::world}},
                                {"uViewMatrix", {.from = Space::world, .to = Space::eye}}});
    }

    std::vector<Finding> run() {
        std::vector<Finding> findings;
        for (const Conflict& conflict : conflicts_) {
            if (!remaining_.keys.contains(conflict.key) || tokens_read_ > most_tokens)
                continue;
            if (auto best = best_guess(conflict)) {
                findings.push_back(
                    {std::move(*best),
                     {.test = conflict.test, .needs_brighter_picture = conflict.needs_brighter_picture}});
                if (conflict.rule() <= Rule::mixed_spaces)
                    findings.back().severity_if_hidden =
                        conflict.is_taught ? Severity::note : Severity::warning;
            }
        }
        return findings;
    }

private:
    /// Later conflicts are judged as if the guess that this returns had been applied.
    std::optional<Diagnostic> best_guess(const Conflict& conflict) {
        constexpr std::size_t most_guesses = 16;
        std::vector<Diagnostic> guesses = conflict.guesses();
        if (!conflict.test.empty()) // Only drawing can judge a suspicion.
            return guesses.empty() ? std::nullopt : std::optional(guesses.front());
        std::optional<Diagnostic> best;
        std::vector<TextEdit> best_edits = edits_;
        for (Diagnostic& guess : std::span(guesses).first(std::min(guesses.size(), most_guesses))) {
            if (overlaps(guess.where, edits_))
                continue;
            std::vector<TextEdit> edits = edits_;
            std::ranges::copy(guess.fixes.front().edits, std::back_inserter(edits));
            const std::optional<RemainingConflicts> after = conflicts_after(edits);
            if (after && !after->keys.contains(conflict.key) && after->weight < remaining_.weight) {
                remaining_ = *after;
                best = std::move(guess);
                best_edits = std::move(edits);
            }
            if (remaining_.weight == 0)
                break;
        }
        edits_ = std::move(best_edits);
        return best;
    }

    std::optional<RemainingConflicts> conflicts_after(std::span<const TextEdit> edits) {
        Diagnostics ignored;
        const glsl::ShaderProgram edited = glsl::analyse_edited(shaders_, edits, ignored);
        bool is_readable = !edited.failed && !edited.data_flow->values.empty();
        for (const auto& shader : edited.shaders.items) {
            tokens_read_ += shader ? shader->tokens.size() : 0;
            is_readable = is_readable && !(shader && shader->syntax_error);
        }
        if (!is_readable)
            return std::nullopt;
        return RemainingConflicts(glsl::spaces::find_conflicts(edited, facts_));
    }

    const glsl::ShaderProgram& shaders_;
    glsl::flow::SceneFacts facts_;
    std::vector<Conflict> conflicts_;
    RemainingConflicts remaining_;
    std::vector<TextEdit> edits_;
    std::size_t tokens_read_ = 0;
};

} // namespace

std::vector<Finding> find_space_mistakes(const load::LoadedScene& loaded,
                                         const glsl::ShaderProgram& shaders) {
    return MistakeSearch(loaded, shaders).run();
}

} // namespace glibview::debug
