#pragma once

#include "debug/checks/marked_pixels.hpp"
#include "debug/inspector.hpp"

// Most mistakes leave a picture that looks plausible, and most code that looks like a mistake is meant. So a
// check here only proposes a finding, with the edit that would fix it. The FrameChecker then makes that edit
// to a copy of the scene, draws both at a small size, and compares them. Only a fix that changes the picture
// becomes a message, and the message says by how much.
//
// Undefined results have a search of their own, in hazard_search.hpp, because the text of a shader says too
// little about them.
//
// To add a check, write a function that returns Findings, as space_findings.cpp does, and list it in
// frame_checker.cpp.
namespace glibview::debug {

/// Runs all the checks on one frame, a step at a time, so that a window can draw between the steps.
class FrameChecker {
public:
    /// `inspector` must outlive this object. The scene's render targets are left as they are.
    FrameChecker(Inspector& inspector, const render::FrameParams& frame);
    ~FrameChecker();

    const render::FrameParams& frame() const { return frame_; }
    bool is_complete() const;
    /// Measures the evidence for the next finding, if there is one.
    void step();
    const Diagnostics& confirmed() const { return confirmed_; }
    /// Where the confirmed findings show in the picture.
    const std::vector<MarkedPixels>& marks() const { return marks_; }

private:
    struct Work;

    void measure_next_finding();
    void search_hazards();
    void report(Diagnostic diagnostic, MarkedPixels marks);

    render::FrameParams frame_;
    std::unique_ptr<Work> work_;
    Diagnostics confirmed_;
    std::vector<MarkedPixels> marks_;
};

} // namespace glibview::debug
