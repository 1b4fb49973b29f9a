#pragma once

#include "debug/checks/edit_trial.hpp"
#include "debug/inspector.hpp"
#include "glsl/flow/hazards.hpp"

namespace glibview::debug {

struct HazardFinding {
    Diagnostic diagnostic;
    MarkedPixels pixels;
};

/// Finds the undefined results on which a picture depends. The scene is compiled once more, with a tap at
/// every hazard of every stage, and drawn small with all of them poisoned (see hazard_taps.hpp). Most scenes
/// look the same, and that ends the search. Otherwise a binary search finds the hazards that made the
/// difference.
class HazardSearch {
public:
    /// `inspector` must outlive this object.
    HazardSearch(Inspector& inspector, const render::FrameParams& frame);

    bool is_complete() const { return ranges_.empty() && next_culprit_ == culprits_.size(); }
    /// Tests one range of hazards, or describes one that has been found.
    void step();
    /// The list is final once the search is complete.
    const std::vector<HazardFinding>& findings() const { return findings_; }

private:
    struct Owner {
        std::size_t program = 0; ///< The first Program that has the hazard.
        int position = 0;        ///< The hazard's place among all those of its stage.
    };
    struct Culprit {
        int key = 0;
        PictureChange change;
    };

    void add_hazards(std::size_t program);
    bool compile();
    std::optional<image::Picture> draw_poisoned(glm::ivec2 keys, glm::vec2 poison);
    PictureChange change_by(glm::ivec2 keys);
    void test_next_range();
    bool joins_earlier_finding(const Culprit& culprit, const Diagnostic& diagnostic);
    PixelMask unexplained_pixels(const Culprit& color);
    void describe(const Culprit& culprit);

    Inspector& inspector_;
    const render::GpuScene& gpu_;
    render::FrameParams frame_;
    EditTrial trial_;
    std::vector<glsl::Hazard> hazards_; ///< A hazard's key is its position here.
    std::vector<Owner> owners_;         ///< One for each hazard.
    std::shared_ptr<render::GpuScene> tapped_;
    std::optional<image::Picture> unpoisoned_;
    std::vector<glm::ivec2> ranges_; ///< The ranges of keys that are still to be tested, the next one last.
    std::vector<Culprit> culprits_;
    std::size_t next_culprit_ = 0;
    std::vector<HazardFinding> findings_;
    std::vector<int> finding_keys_; ///< The first hazard of each finding.
};

} // namespace glibview::debug
