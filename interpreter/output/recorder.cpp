#include "output/recorder.hpp"

#include "base/limits.hpp"
#include "image/compose.hpp"
#include "image/labels.hpp"
#include "system/interruption.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <utility>

namespace glibview::output {
namespace {

constexpr int max_gif_side_pixels = 600;

image::Picture recorded_picture(const image::Image& image, bool is_gif) {
    const auto width = static_cast<std::size_t>(image.size.x);
    image::Picture picture{image.size, std::vector<std::uint8_t>(image.data.size() / 4 * 3)};
    std::uint8_t* to = picture.rgb.data();
    for (int y = image.size.y - 1; y >= 0; --y) {
        const std::uint8_t* from = &image.data[4 * width * y];
        for (std::size_t x = 0; x < width; ++x, from += 4, to += 3)
            std::copy_n(from, 3, to);
    }
    return is_gif ? image::downsample_to_fit(picture, max_gif_side_pixels) : picture;
}

class WallClockRecorder final : public VideoRecorder {
public:
    explicit WallClockRecorder(bool is_gif) : frames_per_second_(is_gif ? 20 : 30), is_gif_(is_gif) {}

    ~WallClockRecorder() override { stop(); }

    Status start(const Path& path, std::shared_ptr<const image::Image> first,
                 std::vector<std::string> labels) {
        auto video = open_video(path, {.size = recorded_picture(*first, is_gif_).size,
                                       .frames_per_second = frames_per_second_,
                                       .replaces_earlier = false});
        if (!video)
            return video.failure();
        video_ = std::move(*video);
        start_ = Clock::now();
        show(std::move(first), std::move(labels));
        encoding_ = std::async(std::launch::async, [this] { return video_->finish(encode()); });
        return {};
    }

    void show(std::shared_ptr<const image::Image> image, std::vector<std::string> labels) override {
        const std::scoped_lock lock(mutex_);
        const int frame = frame_now();
        // If the encoder falls far behind, frames are dropped, so that memory stays bounded.
        if (!waiting_.empty() &&
            (waiting_.back().frame == frame || waiting_.size() * image->data.size() > 256 * limits::megabyte))
            waiting_.pop_back();
        waiting_.push_back({frame, std::move(image), std::move(labels)});
    }

    void stop() override {
        const std::scoped_lock lock(mutex_);
        last_frame_ = std::min(last_frame_, frame_now());
        stopped_.notify_one();
    }

    std::optional<VideoOutcome> take_outcome() override {
        if (!encoding_.valid() || encoding_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
            return std::nullopt;
        return encoding_.get();
    }

    VideoOutcome finish() override {
        stop();
        return encoding_.get();
    }

private:
    using Clock = std::chrono::steady_clock;

    struct TimedFrame {
        int frame = 0;
        std::shared_ptr<const image::Image> image;
        std::vector<std::string> labels;
    };

    int frame_now() const {
        return static_cast<int>(std::chrono::duration<double>(Clock::now() - start_).count() *
                                frames_per_second_);
    }

    /// Waits until the frame's time is over. Returns false after the last frame.
    bool advance_to(int frame, TimedFrame& shown) {
        std::unique_lock lock(mutex_);
        stopped_.wait_until(lock, start_ + std::chrono::duration<double>((frame + 1) / frames_per_second_),
                            [&] { return last_frame_ <= frame; });
        for (; !waiting_.empty() && (waiting_.front().frame <= frame || !shown.image); waiting_.pop_front())
            shown = std::move(waiting_.front());
        return frame <= last_frame_;
    }

    Status encode() {
        const auto marked_frames = static_cast<std::size_t>(frames_per_second_ / 2);
        std::deque<std::vector<std::string>> earlier_labels;
        std::shared_ptr<const image::Image> converted;
        image::Picture plain;
        TimedFrame shown;
        for (int frame = 0; advance_to(frame, shown); ++frame) {
            if (std::exchange(converted, shown.image) != shown.image)
                plain = recorded_picture(*shown.image, is_gif_);
            earlier_labels.push_back(shown.labels);
            if (earlier_labels.size() > marked_frames)
                earlier_labels.pop_front();
            image::Picture picture = plain;
            image::draw_labels(picture, shown.labels,
                               image::changed_labels(earlier_labels.front(), shown.labels));
            if (Status added = video_->add(std::move(picture)); !added)
                return added;
        }
        return {};
    }

    system::InterruptionGuard guard_; ///< Declared first, since its destructor may end the process.
    std::unique_ptr<VideoWriter> video_;
    double frames_per_second_;
    bool is_gif_;
    Clock::time_point start_ = Clock::now();
    std::mutex mutex_;
    std::condition_variable stopped_;
    std::deque<TimedFrame> waiting_;
    int last_frame_ = limits::video_frames - 1;
    std::future<VideoOutcome> encoding_; ///< Declared last, since its thread uses the other members.
};

} // namespace

Result<std::unique_ptr<VideoRecorder>> start_video_recorder(const Path& path,
                                                            std::shared_ptr<const image::Image> first,
                                                            std::vector<std::string> labels) {
    auto recorder = std::make_unique<WallClockRecorder>(lower_case_extension(path) == ".gif");
    if (const Status started = recorder->start(path, std::move(first), std::move(labels)); !started)
        return started.failure();
    return {std::move(recorder)};
}

} // namespace glibview::output
