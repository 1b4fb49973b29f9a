#include "dap/adapter.hpp"

#include "dap/breakpoints.hpp"
#include "dap/stopped_state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::dap {
namespace {

using glsl::Direction;
using glsl::StepKind;

struct Movement {
    std::string_view command;
    std::optional<StepKind> step; ///< Without this, the movement goes on to a breakpoint.
    Direction direction = Direction::forwards;
};

constexpr auto movements = std::to_array<Movement>({{"next", StepKind::over},
                                                    {"stepIn", StepKind::into},
                                                    {"stepOut", StepKind::out},
                                                    {"stepBack", StepKind::over, Direction::backwards},
                                                    {"continue", std::nullopt},
                                                    {"reverseContinue", std::nullopt, Direction::backwards}});

std::string_view describe_end(const glsl::Trace& trace) {
    if (!trace.is_complete)
        return "The recording ends here, though the shader went on";
    const auto is_discard = [&](const glsl::TraceStep& step) {
        return trace.table.sites[step.site].kind == glsl::SiteKind::discard;
    };
    return std::ranges::any_of(trace.steps, is_discard) ? "The fragment was discarded"
                                                        : "The shader has finished";
}

} // namespace

class Adapter::Session {
public:
    explicit Session(const Files& files) : files_(files) {}

    bool wants_traces = false;

    /// A response goes before the events that its request has caused.
    void respond(const Json& request) {
        Json response{{"type", "response"},
                      {"request_seq", request.value("seq", Json())},
                      {"command", request["command"]}};
        const Result<Json> body = guarded_answer(request);
        response["success"] = static_cast<bool>(body);
        response[body ? "body" : "message"] = body ? *body : Json(body.error());
        outbox_.insert(outbox_.begin(), std::move(response));
    }

    void take_trace(const Result<glsl::PipelineTrace>& trace) {
        if (!trace) {
            print(fmt::format("There is nothing to step through: {}", trace.error()));
            if (stopped_)
                send_event("continued",
                           {{"threadId", stepper_->invocation() + 1}, {"allThreadsContinued", true}});
            stopped_.reset();
            return;
        }
        const bool is_first = !stepper_;
        const Location before = is_first ? Location() : place();
        if (is_first)
            stepper_.emplace(*trace);
        else
            stepper_->replace_trace(*trace);
        stops_.assign(trace->invocations.size(), 0);
        for (const Breakpoint& breakpoint : breakpoints_)
            send_event("breakpoint", {{"reason", "changed"}, {"breakpoint", report_of(breakpoint)}});
        if (is_first)
            return run_to_breakpoint(std::nullopt);
        // An editor puts its cursor where the run stops. That must not happen while the user types, or
        // without need while they move a slider.
        const bool is_edited =
            before.file->path() == place().file->path() && before.file->text() != place().file->text();
        const bool keeps_focus = stopped_ && (is_edited || before.offset == place().offset);
        report_stop({{"reason", "goto"}, {"description", "Paused"}, {"preserveFocusHint", keeps_focus}});
        send_event("invalidated", {{"areas", Json::array({"variables"})}});
    }

    std::vector<std::string> take_messages() {
        std::vector<std::string> texts;
        for (Json& message : std::exchange(outbox_, {})) {
            message["seq"] = ++sent_;
            texts.push_back(message.dump(-1, ' ', false, Json::error_handler_t::replace));
        }
        return texts;
    }

private:
    const Location& place() const { return stepper_->timeline().site_at(stepper_->stop()).where; }

    void send_event(std::string_view name, Json body = Json::object()) {
        outbox_.push_back({{"type", "event"}, {"event", name}, {"body", std::move(body)}});
    }

    void print(const std::string& sentence) {
        send_event("output", {{"category", "console"}, {"output", sentence + "\n"}});
    }

    Result<Json> guarded_answer(const Json& request) {
        try {
            return answer(request["command"].get<std::string>(), request.value("arguments", Json::object()));
        } catch (const Json::exception& error) {
            return Failure{error.what()};
        } catch (const std::out_of_range&) {
            return Failure{"there is no such thread, frame or variable any more"};
        }
    }

    Result<Json> answer(const std::string& command, const Json& arguments) {
        if (command == "initialize") {
            send_event("initialized");
            return Json{{"supportsConfigurationDoneRequest", true},
                        {"supportsConditionalBreakpoints", true},
                        {"supportsEvaluateForHovers", true},
                        {"supportsStepBack", true},
                        {"supportsRestartRequest", true}};
        }
        if (command == "setBreakpoints")
            return set_breakpoints(arguments);
        if (command == "threads")
            return threads();
        if (command == "configurationDone")
            print("Click a pixel in the preview, unless you have pinned one already.");
        if (command == "configurationDone" || command == "disconnect")
            wants_traces = command != "disconnect";
        else if (command != "launch" && command != "pause")
            return stopped_ ? answer_while_stopped(command, arguments)
                            : Failure{"Click a pixel in the preview first."};
        return Json::object();
    }

    Result<Json> answer_while_stopped(const std::string& command, const Json& arguments) {
        if (std::optional<Result<Json>> body = stopped_->answer(command, arguments))
            return std::move(*body);
        if (command == "restart") {
            run_to_breakpoint(std::nullopt);
            return Json::object();
        }
        for (const Movement& movement : movements) {
            if (movement.command == command) {
                move(arguments.at("threadId").get<std::size_t>() - 1, movement);
                return Json::object();
            }
        }
        return Failure{fmt::format("there is no command '{}'", command)};
    }

    Json threads() const {
        Json list = Json::array();
        for (std::size_t i = 0; stepper_ && i < stops_.size(); ++i)
            list.push_back({{"id", i + 1}, {"name", stepper_->trace().invocations[i].name}});
        return {{"threads", list}};
    }

    Json set_breakpoints(const Json& arguments) {
        const Path file = canonical_path(to_path(arguments.at("source").value("path", "")));
        std::erase_if(breakpoints_, [&](const Breakpoint& old) { return old.file == file; });
        Json reports = Json::array();
        for (const Json& wanted : arguments.value("breakpoints", Json::array())) {
            Breakpoint breakpoint{++breakpoints_made_, file, wanted.at("line").get<int>()};
            if (const std::string condition = wanted.value("condition", ""); !condition.empty())
                breakpoint.condition = parse_expression(condition);
            reports.push_back(report_of(breakpoints_.emplace_back(std::move(breakpoint))));
        }
        return {{"breakpoints", reports}};
    }

    Json report_of(const Breakpoint& breakpoint) const {
        const std::optional<int> line = stepper_ ? effective_line(*stepper_, breakpoint) : breakpoint.line;
        Json report{{"id", breakpoint.id}, {"line", line.value_or(breakpoint.line)}};
        if (breakpoint.condition && !*breakpoint.condition)
            report["message"] = "The condition has a mistake: " + breakpoint.condition->error();
        else if (!line)
            report["message"] = "This pixel's shaders have no statement here.";
        report["verified"] = !report.contains("message");
        return report;
    }

    void move(std::size_t invocation, const Movement& movement) {
        stepper_->go_to(invocation, stops_.at(invocation));
        if (!movement.step)
            return run_to_breakpoint(movement.direction);
        stepper_->step(*movement.step, movement.direction);
        report_stop({{"reason", "step"}});
    }

    /// With no direction, the run starts again.
    void run_to_breakpoint(std::optional<Direction> direction) {
        BreakpointSearch search(*stepper_, breakpoints_);
        const Breakpoint* hit = direction ? search.run(*direction) : search.run_from_start();
        for (const std::string& failure : search.failures())
            print(failure);
        if (hit != nullptr)
            report_stop({{"reason", "breakpoint"}, {"hitBreakpointIds", Json::array({hit->id})}});
        else
            report_stop({{"reason", direction == Direction::forwards ? "step" : "entry"}});
    }

    /// The session goes on at the end of the run, since the user may want to go back from there.
    void report_stop(Json event) {
        stops_[stepper_->invocation()] = stepper_->stop();
        stopped_.emplace(*stepper_, stops_, files_);
        if (stepper_->timeline().stops()[stepper_->stop()].is_end)
            event["description"] = describe_end(stepper_->timeline().trace());
        event.update({{"threadId", stepper_->invocation() + 1}, {"allThreadsStopped", true}});
        send_event("stopped", std::move(event));
    }

    const Files& files_;
    std::optional<glsl::Stepper> stepper_;
    std::vector<glsl::StopIndex> stops_;  ///< Each invocation's own place. The stepper is at one of them.
    std::optional<StoppedState> stopped_; ///< It is unset while the pixel has no trace.
    std::vector<Breakpoint> breakpoints_;
    int breakpoints_made_ = 0;
    std::vector<Json> outbox_;
    int sent_ = 0;
};

Adapter::Adapter(const Files& files) : files_(files), session_(std::make_unique<Session>(files)) {}

Adapter::~Adapter() = default;

std::vector<std::string> Adapter::handle(std::string_view message) {
    const Json request = Json::parse(message, nullptr, false);
    if (!request.contains("command"))
        return {};
    if (request["command"] == "initialize")
        session_ = std::make_unique<Session>(files_);
    session_->respond(request);
    return session_->take_messages();
}

bool Adapter::wants_traces() const {
    return session_->wants_traces;
}

std::vector<std::string> Adapter::take_trace(const Result<glsl::PipelineTrace>& trace) {
    session_->take_trace(trace);
    return session_->take_messages();
}

} // namespace glibview::dap
