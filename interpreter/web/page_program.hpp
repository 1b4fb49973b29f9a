#pragma once

#include "app/application.hpp"
#include "app/host.hpp"
#include "dap/adapter.hpp"
#include "pack/export_manifest.hpp"
#include "protocol/json.hpp"
#include "render/screen.hpp"

namespace glibview::web {

/// The Report of page/program.d.ts.
struct Report {
    std::optional<protocol::Packet> packet;
    bool has_work = false;
    double seconds_to_frame = 0;
    bool has_drawn = false;
};

/// The application in a web page, with an engine on the same thread. It never schedules anything itself: each
/// report tells the page when to call again. There may be only one, since it takes all of the program's
/// output.
class PageProgram final : public app::Host {
public:
    explicit PageProgram(const protocol::input::Start& start);

    void receive(const protocol::input::Input& input);
    Report work();
    Report draw_frame();

    double now_seconds() const override;
    std::unique_ptr<engine::EngineClient> start_engine() override;
    std::unique_ptr<system::FileWatcher> make_file_watcher() override;
    Status open_in_editor(const app::FilePlace& place) override;
    Status open_in_viewer(const Path& file) override;
    bool take_over(app::Action action) override;
    void record_step(const tuning::Step& step) override;

private:
    void open(const protocol::input::OpenScene& request);
    void set_stored_values(const std::string& text);
    void run_engine();
    void debug(const std::string& message);
    void feed_debug_adapter();
    void send_debug_replies(std::vector<std::string> messages);
    void show_overlay();
    void report_session();
    Report report(bool has_models);

    const app::Chrome chrome_;
    const render::Screen screen_;
    std::vector<std::function<void()>> engine_tasks_;
    std::vector<protocol::event::Event> events_;
    app::Application application_;
    dap::Adapter debug_adapter_;
    std::shared_ptr<const Result<glsl::PipelineTrace>> debugged_trace_;
    protocol::UpdateEncoder encoder_;
    std::size_t handled_ = 1; ///< The inputs so far, of which the first has made this object.
    bool has_new_files_ = false;
    bool wants_frame_ = true;
    bool has_drawn_ = false;
    Path scene_;
    pack::ExportManifest opened_with_;
    std::optional<pack::ExportManifest> session_;
    std::shared_ptr<const image::Image> shown_overlay_;
};

} // namespace glibview::web
