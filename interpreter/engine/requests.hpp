#pragma once

#include "archive/confined_files.hpp"
#include "load/loader.hpp"
#include "render/explain/explain.hpp"
#include "render/inspect/painting.hpp"
#include "render/inspect/texture_view.hpp"

#include <variant>

// All that can be asked of the engine, each request after its answer. Both are plain data, so that they can
// go to another process.
//
// Life cycle: ReadScene, until it gives a summary; PrepareScene; then any of the rest, in any order.
namespace glibview::engine {

struct Reading {
    float fraction = 0;                  ///< Of the model that is being read.
    std::optional<SceneSummary> summary; ///< Once all is read.
};

/// Starts to load a scene, or goes on with the load that is under way. Earlier scenes can still be drawn.
struct ReadScene {
    using Answer = Reading;

    Path path;
    LoadOptions options;
    bool afresh = false;            ///< No file is taken from an earlier load. Only then do `options` count.
    std::optional<double> patience; ///< The answer comes after this many seconds, with or without a summary.
    Path working_folder;            ///< For an engine in another process, if it may have been made anew.
    std::optional<Confinement> confinement; ///< It counts when `options` do.
};

/// Names a prepared scene. The engine keeps the newest, and the last good one.
using SceneId = std::uint64_t;

struct Prepared {
    SceneId id = 0;
    Diagnostics diagnostics; ///< The summary's, and then the driver's.
    bool is_good = false;    ///< It has shapes, and no errors.
    Driver driver;
    Values initial_values; ///< What the uniforms that the file doesn't set hold.
    std::vector<TextureEntry> textures;
    bool has_discard = false;
    bool has_guarded_loops = false; ///< A loop might be cut, which only drawing a frame can tell.
    /// In place of the one that was read, if that was a lone shader which is blank without guessed values.
    std::optional<SceneSummary> summary;

    glm::ivec2 surface_size(const Frame& frame, const Surface& surface) const;
};

/// Compiles and uploads the scene that was read last. It fails only if there is no OpenGL.
struct PrepareScene {
    using Answer = Prepared;

    bool forgets_others = false;      ///< They are dropped first, and nothing is shared with them.
    std::optional<Frame> first_frame; ///< If it is known. A lone shader is tried in it.
};

/// What becomes of the render targets before a frame is drawn.
enum class TextureStep { keep, advance, reset };

/// One frame of one scene.
struct Shot {
    SceneId scene = 0;
    Frame frame;
};

struct Drawn {
    Image image; ///< If it was asked for. It is opaque.
    /// To draw it and read it back. A scene's first frame has none, since drivers finish compiling then.
    std::optional<double> milliseconds;
    std::vector<std::string> printed; ///< With the image: the atomic counters that the scene prints.
    bool looks_empty = false;
};

struct DrawFrame {
    using Answer = Drawn;

    Shot shot;
    TextureStep step = TextureStep::keep;
    bool returns_image = true;
};

struct Painted {
    Picture picture;
    Legend legend;
    ValueRange range;
    std::optional<glsl::Watch> variable; ///< The chosen one.
    std::vector<std::string> printed;    ///< As Drawn has.
    bool looks_empty = false;            ///< Never, if something was painted.
    bool lacks_a_program = false;        ///< It may well; if that was watched for.
};

/// A picture of the frame: its own colours, or what `paint` asks for.
struct PaintFrame {
    using Answer = Painted;

    Shot shot;
    TextureStep step = TextureStep::keep;
    PaintRequest paint;
    bool keeps_values = false; ///< For Probed::painted_value.
    bool watches_programs = false;
};

struct Probed {
    Probe probe;
    std::string painted_value; ///< "n = (0, 0.6, 0.8)", if a variable was last painted and has one here.
};

struct ProbePixel {
    using Answer = Probed;

    Shot shot;
    ProbeRequest probe;
};

struct Picked {
    std::optional<std::size_t> draw;
};

struct PickDraw {
    using Answer = Picked;

    Shot shot;
    glm::ivec2 pixel{0};
};

struct ViewTexture {
    using Answer = Image;

    SceneId scene = 0;
    TextureView view;
    glm::ivec2 size{1};
};

struct ShaderVariable {
    Path file;
    std::string name;
    std::vector<int> lines;  ///< That give it a value, in order.
    glm::ivec2 shape{0};     ///< Columns and rows: the most, if several variables have the name.
    bool is_uniform = false; ///< Or a constant: it is the same at every pixel.
    Stage stage = Stage::fragment;
};

/// The variables of a surface's shaders, by file, the last stage's first.
struct ListVariables {
    using Answer = std::vector<ShaderVariable>;

    SceneId scene = 0;
    Surface surface;
};

struct MapArrows {
    using Answer = std::vector<Arrow>;

    Shot shot;
    Surface surface;
    glsl::Choice choice;
    Space space = Space::eye;
    float spacing = 1;
};

/// What is wrong with a frame that has been drawn.
struct ExplainFrame {
    using Answer = std::vector<Reason>;

    Shot shot;
    bool looks_empty = false; ///< As it came.
};

/// What is wrong with a frame that has crashed another engine.
struct ExplainCrash {
    using Answer = Diagnostics;

    Shot shot;
};

struct CountShapes {
    using Answer = std::vector<ShapeCounts>;

    Shot shot;
};

struct RewrittenText {
    std::size_t program = 0;
    std::size_t variant = 0; ///< From 0, in the order that the Program's draws need them.
    Stage stage = Stage::vertex;
    std::string text;
};

/// The shaders of the scene that was read last, as a driver gets them.
struct ListShaders {
    using Answer = std::vector<RewrittenText>;
};

using Request =
    std::variant<ReadScene, PrepareScene, DrawFrame, PaintFrame, ProbePixel, PickDraw, ViewTexture,
                 ListVariables, MapArrows, ExplainFrame, ExplainCrash, CountShapes, ListShaders>;

struct Reply {
    std::variant<Failure, Reading, Prepared, Drawn, Painted, Probed, Picked, Image, ListVariables::Answer,
                 MapArrows::Answer, ExplainFrame::Answer, Diagnostics, CountShapes::Answer,
                 ListShaders::Answer>
        answer;
    bool is_last = false; ///< The GPU was reset, or memory ran out, so this engine is of no more use.

    template <class Answer>
    Result<Answer> take() {
        if (Failure* failure = std::get_if<Failure>(&answer))
            return std::move(*failure);
        return std::move(std::get<Answer>(answer));
    }
};

} // namespace glibview::engine
