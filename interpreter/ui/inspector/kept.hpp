#pragma once

#include "ui/live_scene.hpp"

namespace glibview::ui {

/// The engine's answer to a question. It is asked again when the question or the picture changes, and the
/// answer before stays until the next has come.
template <class Question, class Answer>
class Kept {
public:
    /// `picture` is any number that changes with the picture. `request` makes what is asked.
    template <class MakeRequest>
    void want(LiveScene& scene, const Question& question, std::size_t picture, MakeRequest request) {
        if (auto arrived = pending_.take()) {
            answer_ = std::make_shared<Result<Answer>>(std::move(*arrived));
            answered_ = asked_;
        }
        const bool is_known = answer_ && answered_.version == scene.shown() &&
                              answered_.question == question && answered_.picture == picture;
        if (is_known || pending_.is_open() || !scene.takes_requests())
            return;
        asked_ = {question, picture, scene.shown()};
        pending_ = scene.ask(request());
    }

    /// Null until one has come. The next two are about that answer.
    const std::shared_ptr<const Result<Answer>>& latest() const { return answer_; }
    const Question& question() const { return answered_.question; }
    const Scene& scene() const { return answered_.version->summary->scene; }

    /// Null unless the latest is one of the version on show, and no failure.
    const Answer* of_version(const LiveScene& scene) const {
        return answer_ && *answer_ && answered_.version == scene.shown() ? &**answer_ : nullptr;
    }

private:
    struct Occasion {
        Question question{};
        std::size_t picture = 0;
        std::shared_ptr<const SceneVersion> version;
    };

    engine::Pending<Answer> pending_;
    Occasion asked_;
    Occasion answered_;
    std::shared_ptr<const Result<Answer>> answer_;
};

} // namespace glibview::ui
